// The extension's entry where it runs in a web worker, as on vscode.dev.

import * as vscode from 'vscode';
import type { Folder } from '../analysis/reviewer/store';
import type { ProgressFiles } from '../collection/practice/stored';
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

function storageFolder(root: vscode.Uri): Folder {
  const { fs } = vscode.workspace;
  const at = (...path: string[]): vscode.Uri => vscode.Uri.joinPath(root, ...path);
  return {
    read: async (subfolder, name) => fs.readFile(at(subfolder, name)),
    write: async (subfolder, name, bytes) => fs.writeFile(at(subfolder, name), bytes),
    list: async (subfolder) => (await fs.readDirectory(at(subfolder))).map(([name]) => name),
    stat: async (subfolder, name) => fs.stat(at(subfolder, name)),
    remove: async (subfolder, name) => fs.delete(at(subfolder, name)),
  };
}

function progressFiles({ read, write }: Folder): ProgressFiles {
  return {
    read: (name) =>
      read('practice', name).then(
        (bytes) => new TextDecoder().decode(bytes),
        (error: vscode.FileSystemError) => (error.code === 'FileNotFound' ? undefined : Promise.reject(error)),
      ),
    write: (name, text) => write('practice', name, new TextEncoder().encode(text)),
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
    reviewFolder: storageFolder(vscode.Uri.joinPath(context.globalStorageUri, 'reviews-2')),
    progressFiles: progressFiles(storageFolder(context.globalStorageUri)),
  });
}
