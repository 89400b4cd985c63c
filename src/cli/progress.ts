const INTERVAL_MS = 1000;
const ERASE = '\r\u001B[K';
/** The states that the two threads share, so that the status line is never written after output has begun. */
const [UNSEEN, WRITING, SHOWN, ENDED] = [0, 1, 2, 3];

// A command's work is synchronous and would block a timer, so a worker thread writes the status line.
const TICKER = `
const { state, label } = require('node:worker_threads').workerData;
for (let seconds = 1, last = ${UNSEEN}; ; seconds++, last = ${SHOWN}) {
  Atomics.wait(state, 0, last, ${INTERVAL_MS});
  if (Atomics.compareExchange(state, 0, last, ${WRITING}) !== last) break;
  try {
    require('node:fs').writeSync(2, ${JSON.stringify(ERASE)} + label + '… ' + seconds + ' s');
  } finally {
    Atomics.store(state, 0, ${SHOWN});
  }
}`;

let state: Int32Array | undefined;

/** On a terminal, shows one status line from the first second on, until `endProgress`. */
export function showProgress(label: string): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
  // Loaded here, so that a run with no terminal does not pay for it.
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  state = new Int32Array(new SharedArrayBuffer(4));
  new Worker(TICKER, { eval: true, workerData: { state, label } }).on('error', endProgress).unref();
}

export function endProgress(): void {
  while (state) {
    const last = Atomics.load(state, 0);
    if (last === WRITING || Atomics.compareExchange(state, 0, last, ENDED) !== last) continue;
    if (last === SHOWN) process.stderr.write(ERASE);
    state = undefined;
  }
}
