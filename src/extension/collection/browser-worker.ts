// The entry of the index worker in a browser, where it is handed every text.

import { serveIndex } from '../../collection/workspace-index';

serveIndex({
  post: (data) => self.postMessage(data),
  on: (receive) => self.addEventListener('message', ({ data }) => receive(data)),
});
