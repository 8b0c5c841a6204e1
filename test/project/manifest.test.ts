import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { listFiles, PackageManager } from '@vscode/vsce';
import { describe, expect, it } from 'vitest';
import manifest from '../../package.json';
import { IMPORTED_ON_USE, LOADED_ON_USE } from '../../tools/load-on-use';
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

const linksOf = (page: string) =>
  [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
    page,
    target: path ? posix.join(posix.dirname(page), path) : page,
    anchor,
  }));

describe('docs/reference/editor.md', () => {
  it('lists every command, with its title', () => {
    const listed = rowsUnder('docs/reference/editor.md', 'Commands').map(([title, id]) => `${id}: ${title}`);
    expect(listed.sort()).toEqual(contributes.commands.map(({ command, title }) => `${command}: ${title}`).sort());
  });

  it('lists every setting, with its default and its choices', () => {
    const rows = rowsUnder('docs/reference/editor.md', 'Settings');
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

  it('holds the guide and exactly the pages that it leads to', () => {
    const reached = new Set(['docs/guide/README.md']);
    for (const page of reached) if (page.endsWith('.md')) for (const { target } of linksOf(page)) reached.add(target);
    expect(new Set(files.filter((file) => file.startsWith('docs/')))).toEqual(reached);
    expect([...reached].filter((file) => file.startsWith('docs/internals/'))).toEqual([]);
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
    ...readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name.replaceAll(sep, '/')}`),
  ];
  const anchorsOf = (page: string) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

  it('link only to pages and headings that exist', () => {
    const links = pages.flatMap(linksOf);
    expect(links.length).toBeGreaterThan(50);
    const isDead = ({ target, anchor }) =>
      !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    expect(links.filter(isDead)).toEqual([]);
  });

  it('are all listed in the README', () => {
    const listed = ['README.md', ...linksOf('README.md').map(({ target }) => target)];
    expect(pages.filter((page) => !listed.includes(page))).toEqual([]);
  });

  it('have a changelog that begins with this version', () => {
    expect(/^## (.*)/m.exec(read('CHANGELOG.md'))?.[1]).toBe(manifest.version);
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
