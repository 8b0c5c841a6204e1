import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { findOnPath } from './editor/programs';
import { packageExtension, VSIX } from './package';
import { ROOT, runAsScript } from './script';

const SAMPLE = 'samples/opera-game.pgn';

/** Builds, shows the command line at work, and opens the samples with the extension loaded. */
async function start(): Promise<void> {
  await packageExtension();
  console.log(`\n$ node dist/cli.js annotate ${SAMPLE}\n`);
  execFileSync(process.execPath, ['dist/cli.js', 'annotate', SAMPLE], { cwd: ROOT, stdio: 'inherit' });

  const code = findOnPath('code');
  if (code) {
    console.log('\nOpening samples/ in VS Code, with Plyline loaded. Rest the pointer on a move.');
    openSamples(code);
    console.log(`To keep it: code --install-extension "${VSIX}"`);
  } else {
    console.log(`\nThe extension is ${VSIX}`);
    console.log('"code" is not on PATH, so install it from inside VS Code: press F1, run');
    console.log('"Extensions: Install from VSIX..." and pick that file. Then open samples/ and point at a move.');
  }
}

function openSamples(code: string): void {
  const samples = join(ROOT, 'samples');
  const args = ['--new-window', `--extensionDevelopmentPath=${ROOT}`, samples, join(ROOT, SAMPLE)];
  // On Windows `code` is a batch file, which only a shell can start.
  const shell = code.endsWith('.cmd');
  const quote = (word: string): string => (shell ? `"${word}"` : word);
  execFileSync(quote(code), args.map(quote), { shell, stdio: 'inherit' });
}

runAsScript(__filename, start);
