import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Metafile } from 'esbuild';
import { ROOT } from './script';

/** What the bundler cannot see: the standard library in the WebAssembly, and what the MCP SDK carries in its own files. */
const COMPILED_IN = [
  'assemblyscript',
  ...['ajv', 'ajv-formats', 'content-type', 'fast-deep-equal', 'fast-uri', 'json-schema-traverse'],
].map((name) => `node_modules/${name}`);

/** The folders of the npm packages of which some part is in these bundles. */
export function bundledPackages(metafiles: readonly Metafile[]): string[] {
  const inputs = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap((output) => Object.entries(output.inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0);
  const folders = inputs.flatMap(([path]) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  return [...new Set([...folders, ...COMPILED_IN])].sort();
}

/** The licence files of those packages, in full, each under a line `== name version (licence) ==`. */
export function makeLicences(packages: readonly string[]): string {
  return packages
    .map((path) => {
      const folder = resolve(ROOT, path);
      const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
      const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
      const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
      return [`== ${name} ${version} (${license}) ==`, ...texts].join('\n\n');
    })
    .join('\n\n\n');
}
