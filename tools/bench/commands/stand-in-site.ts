// Stands in for Lichess on this machine. The games of the player NAME are those of NAME.pgn.

import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

const SERVER = `
const { parentPort, workerData: folder } = require('node:worker_threads');
const { basename, join } = require('node:path');
const server = require('node:http').createServer(({ url }, response) => {
  const file = join(folder, basename(url.split('?')[0]) + '.pgn');
  require('node:fs').createReadStream(file).on('error', () => response.writeHead(404).end()).pipe(response);
});
server.listen(0, '127.0.0.1', () => parentPort.postMessage(server.address().port));
`;

/** On a thread of its own, since the main one stands still while a process is timed. */
export async function standInSite(folder: string): Promise<{ address: string; close(): Promise<unknown> }> {
  const worker = new Worker(SERVER, { eval: true, workerData: folder, execArgv: [] });
  const [port] = await once(worker, 'message');
  return { address: `http://127.0.0.1:${port}`, close: () => worker.terminate() };
}
