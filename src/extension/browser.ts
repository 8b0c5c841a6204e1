// The extension's entry where it runs in a web worker, as on vscode.dev.

import * as vscode from 'vscode';
import type { Workers } from '../engine/threads/protocol';
import { activate as activateOn } from './activate';

export { deactivate } from './activate';

/** A worker cannot be started from the extension's own address, so its script is read once, on first use. */
function browserWorkers(script: vscode.Uri): Workers {
  let address: Promise<string> | undefined;
  const read = async (): Promise<string> => {
    const bytes = new Uint8Array(await vscode.workspace.fs.readFile(script));
    return URL.createObjectURL(new Blob([bytes], { type: 'text/javascript' }));
  };
  return {
    shareMemory: typeof SharedArrayBuffer !== 'undefined',
    start({ onReply, onDeath }) {
      address ??= read();
      const started = address
        .then((url) => {
          const worker = new Worker(url);
          worker.onmessage = ({ data }) => onReply(data);
          worker.onerror = ({ message }) => onDeath(message);
          return worker;
        })
        .catch((error: Error) => {
          address = undefined;
          onDeath(error.message);
        });
      return {
        post: (call) => void started.then((worker) => worker?.postMessage(call)),
        setBusy: () => {},
        terminate: () => started.then((worker) => worker?.terminate()),
      };
    },
  };
}

export function activate(context: vscode.ExtensionContext): ReturnType<typeof activateOn> {
  const workersOf = (script: string): Workers =>
    browserWorkers(vscode.Uri.joinPath(context.extensionUri, 'dist', script));
  return activateOn(context, {
    workers: workersOf('engine-worker.js'),
    indexWorkers: workersOf('index-browser.js'),
    hasDisk: false,
    cores: navigator.hardwareConcurrency,
  });
}
