// The entry of an engine's worker. One script serves Node.js and the browser, since it holds the network.

import { answerCall } from '../engine/threads/worker';

if ('importScripts' in globalThis) {
  self.onmessage = ({ data }) => answerCall(data, (reply) => self.postMessage(reply));
} else {
  const { parentPort } = require('node:worker_threads') as typeof import('node:worker_threads');
  parentPort?.on('message', (call) => answerCall(call, (reply) => parentPort.postMessage(reply)));
}
