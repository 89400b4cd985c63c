import { UnreadableFileError } from '../../util/errors.js';
import { LIMITS } from '../../util/limits.js';

// The BOM stays in the text, so that a file that is written back keeps it.
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export function enforceFileSizeLimit(path: string, bytes: number): void {
  if (bytes > LIMITS.fileBytes)
    throw new UnreadableFileError(path, `It is larger than ${LIMITS.fileBytes >> 20} MiB. Split it.`);
}

export function decodeUtf8(path: string, bytes: Uint8Array): string {
  enforceFileSizeLimit(path, bytes.length);
  try {
    const text = utf8.decode(bytes);
    // UTF-16 without a BOM is valid UTF-8, full of NULs.
    if (!text.includes('\0')) return text;
  } catch {
    // Refused below.
  }
  throw new UnreadableFileError(path, 'It is not UTF-8 text. Save it with the encoding UTF-8.');
}
