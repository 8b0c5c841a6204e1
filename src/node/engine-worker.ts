// The entry of an engine's worker thread in Node.js.

import { parentPort } from 'node:worker_threads';
import { answerCall } from '../engine/threads/worker';

parentPort?.on('message', (call) => answerCall(call, (reply) => parentPort?.postMessage(reply)));
