import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { listFiles, PackageManager } from '@vscode/vsce';
import { describe, expect, it } from 'vitest';
import manifest from '../../package.json';
import { IMPORTED_ON_USE, LOADED_ON_USE } from '../../tools/load-on-use';
import { writeVsix } from '../../tools/package';
import { ROOT } from '../../tools/script';

interface Setting {
  default: unknown;
  enum?: string[];
  description?: string;
  markdownDescription?: string;
}

const { contributes } = manifest;
const settings = Object.entries<Setting>(contributes.configuration.properties);
const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

/** The cells of the table under a heading of a Markdown file, without their backticks. */
function rowsUnder(path: string, heading: string): string[][] {
  const section = read(path)
    .split(/^## /m)
    .find((part) => part.startsWith(heading));
  return (section?.match(/^\|.*\|$/gm) ?? []).slice(2).map((row) => row.replaceAll('`', '').slice(2, -2).split(' | '));
}

describe('docs/editor.md', () => {
  it('lists every command, with its title', () => {
    const listed = rowsUnder('docs/editor.md', 'Commands').map(([title, id]) => `${id}: ${title}`);
    expect(listed.sort()).toEqual(contributes.commands.map(({ command, title }) => `${command}: ${title}`).sort());
  });

  it('lists every setting, with its default and its choices', () => {
    const rows = rowsUnder('docs/editor.md', 'Settings');
    expect(Object.fromEntries(rows.map(([name, value]) => [name, JSON.parse(value ?? '')]))).toEqual(
      Object.fromEntries(settings.map(([name, setting]) => [name, setting.default])),
    );
    for (const [name, setting] of settings) {
      for (const choice of setting.enum ?? []) expect(rows.find((row) => row[0] === name)?.[2]).toContain(choice);
    }
  });
});

describe('the manifest', () => {
  it('describes every setting', () => {
    expect(settings.filter(([, setting]) => !(setting.description ?? setting.markdownDescription))).toEqual([]);
  });

  it('names only declared commands in its menus, keys and walkthrough', () => {
    const named = JSON.stringify([contributes.menus, contributes.keybindings, contributes.walkthroughs]);
    const used = new Set(named.match(/(?<="command":"|ommand:)plyline\.\w+/g));
    expect(contributes.commands.map(({ command }) => command)).toEqual(expect.arrayContaining([...used]));
  });
});

describe('the .vsix', async () => {
  const files = await listFiles({ cwd: ROOT, packageManager: PackageManager.None });

  it('holds every file that the manifest names', () => {
    const named = JSON.stringify([manifest.main, manifest.browser, manifest.icon, contributes]).match(
      /(dist|media|docs)\/[\w./-]+/g,
    );
    const needed = [...(named ?? []), 'dist/engine-worker.js', 'dist/webview.js', 'dist/licenses.txt'];
    const bundles = ['cli', ...Object.keys({ ...LOADED_ON_USE, ...IMPORTED_ON_USE })];
    needed.push(...bundles.map((name) => `dist/${name}.js`));
    expect(needed.filter((file) => !files.includes(file))).toEqual([]);
  });

  it('holds no sources, maps or tests', () => {
    expect(files.filter((file) => /\.(tsx?|map)$|^(src|test|tools|node_modules)\/|index\.js/.test(file))).toEqual([]);
  });

  it('is under 12 MB', async () => {
    const path = join(ROOT, 'build', 'measured.vsix');
    await writeVsix(path);
    expect(statSync(path).size).toBeLessThan(12_000_000);
  });

  const page = read('media/extension-page.md');

  it('has a page with no picture or link, which VS Code could only take from the web', () => {
    expect(page).not.toMatch(/\]\(|<img|<a /);
  });

  it('has a page and a walkthrough that name only commands that exist', () => {
    const pages = files.filter((file) => file.startsWith('media/walkthrough/')).map(read);
    const named = [page, ...pages].join('').match(/(?<=\*\*(Plyline: )?)[A-Z]\w+( \w+)+(?=(\.\.\.)?\*\*)/g) ?? [];
    const titles = contributes.commands.map(({ title }) => title.replace('...', ''));
    expect(named.length).toBeGreaterThan(8);
    expect(named.filter((title) => !titles.includes(title))).toEqual([]);
  });
});

describe('the docs', () => {
  const pages = [
    'README.md',
    'CHANGELOG.md',
    ...readdirSync(join(ROOT, 'docs'))
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const anchorsOf = (page: string) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

  it('link only to pages and headings that exist', () => {
    const links = pages.flatMap((page) =>
      [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
        page,
        target: path ? join(dirname(page), path) : page,
        anchor,
      })),
    );
    expect(links.length).toBeGreaterThan(50);
    const isDead = ({ target, anchor }) =>
      !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    expect(links.filter(isDead)).toEqual([]);
  });
});

describe('the third-party notices', () => {
  const bundled = [...read('dist/licenses.txt').matchAll(/^== (\S+) \S+ \((.*)\) ==$\s*(.*)/gm)];

  it('name exactly the packages that are bundled, each with its licence', () => {
    const listed = rowsUnder('THIRD-PARTY-NOTICES.md', 'Libraries').map(([name, licence]) => `${name} ${licence}`);
    expect(new Set(listed)).toEqual(new Set(bundled.map(([, name, licence]) => `${name} ${licence}`)));
  });

  it('come with the text of each licence, and none is the GPL', () => {
    expect(bundled.filter(([, , licence, text]) => /GPL/.test(licence ?? '') || !/^[^=]/.test(text ?? ''))).toEqual([]);
  });
});
