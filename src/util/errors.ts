/** An error that the user can fix. Shells print its message without a stack trace. */
export class UserError extends Error {}

/** A file that exists but cannot be used as text: wrong encoding, too large, or a link out of the repository. */
export class UnreadableFileError extends UserError {
  readonly file: string;
  readonly reason: string;

  constructor(file: string, reason: string) {
    super(`${file}: ${reason}`);
    this.file = file;
    this.reason = reason;
  }
}

export const getErrorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));
