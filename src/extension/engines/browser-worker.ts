// The entry of an engine's worker in a browser.

import { answerCall } from '../../engine/threads/worker';

self.onmessage = ({ data }) => answerCall(data, (reply) => self.postMessage(reply));
