import { exec } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { version } from '../../package.json';
import { ROOT } from '../../tools/script';

/** Without what `npm test` adds, which would lead npm and the shell back to the checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/i.test(name)),
);

/** Through a shell, because on Windows npm is a batch file. */
const run = async (cwd: string, command: string) => (await promisify(exec)(command, { cwd, env })).stdout;

describe('the command line and the library, installed outside the checkout', { timeout: 400_000 }, () => {
  let scratch: string;
  let repository: string;

  // A copy of the working tree, so that its builds do not rewrite what other tests are running.
  beforeAll(async () => {
    scratch = mkdtempSync(join(tmpdir(), 'plyline install '));
    repository = join(scratch, 'repository');
    const files = (await run(ROOT, 'git ls-files -z --cached --others --exclude-standard')).split('\0');
    for (const file of files.filter((name) => name && existsSync(join(ROOT, name)))) {
      cpSync(join(ROOT, file), join(repository, file));
    }
    await run(repository, 'git init -q && git add -A');
    await run(
      repository,
      'git -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -qm copy',
    );
  }, 60_000);

  afterAll(() => rmSync(scratch, { recursive: true, force: true }), 60_000);

  /** `folder` holds the node_modules in which Plyline lies. Each program has to end by itself. */
  async function useLibrary(folder: string) {
    const use = "analyze('k7/8/1K6/8/8/8/8/7R w', { depth: 3 }).then(({ lines }) => console.log(lines[0]?.san[0]));";
    const typed = `import { analyze } from 'plyline';\n${use}\n// @ts-expect-error\nanalyze('startpos', { depth: 'deep' });`;
    writeFileSync(join(folder, 'use.mjs'), `import { analyze } from 'plyline';\n${use}`);
    writeFileSync(join(folder, 'use.cjs'), `const { analyze } = require('plyline');\n${use}`);
    for (const name of ['use.mts', 'use.cts']) writeFileSync(join(folder, name), typed);
    for (const name of ['use.mjs', 'use.cjs']) expect(await run(folder, `node ${name}`)).toBe('Rh8#\n');
    const tsc = join(ROOT, 'node_modules', '.bin', 'tsc');
    expect(await run(folder, `"${tsc}" --strict --noEmit --module nodenext use.mts use.cts`)).toBe('');
  }

  async function installAndUse(name: string, source: string) {
    const project = join(scratch, name);
    mkdirSync(project);
    writeFileSync(join(project, 'game.pgn'), '1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n');
    await run(project, `npm install --global --prefix "${project}" --prefer-offline --no-audit --no-fund "${source}"`);
    const isWindows = process.platform === 'win32';
    const plyline = isWindows ? 'plyline' : 'bin/plyline';
    const installed = join(project, isWindows ? '' : 'lib', 'node_modules', 'plyline');

    const analysis = await run(project, `${plyline} analyze "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1" --depth 4 --json`);
    expect(JSON.parse(analysis).lines[0]).toMatchObject({ score: { mate: 1 }, san: ['Ra8#'] });
    expect(await run(project, `${plyline} annotate game.pgn --nodes 5000`)).toMatch(
      /Nf6(\?\?| \$4)\s+\{\s*\[%eval #1\]/,
    );
    await useLibrary(dirname(dirname(installed)));
    expect(readdirSync(installed).sort()).toEqual([
      'LICENSE',
      'README.md',
      'THIRD-PARTY-NOTICES.md',
      'dist',
      'package.json',
    ]);
  }

  it('runs from a git URL', () => installAndUse('from-git', `git+${pathToFileURL(repository)}`));

  it('runs from the tarball of npm pack', async () => {
    symlinkSync(join(ROOT, 'node_modules'), join(repository, 'node_modules'), 'junction');
    await run(repository, 'npm pack');
    await installAndUse('from-tarball', join(repository, `plyline-${version}.tgz`));
  });
});
