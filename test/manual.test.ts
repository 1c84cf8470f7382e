import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cliPath, root, scratch, semlens } from './sandbox.ts';

const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(join(root, page), 'utf8');
const commands = readdirSync(join(root, 'src/cli/commands'))
  .filter((name) => name.endsWith('.ts'))
  .map((name) => name.slice(0, -3));

/** A folder that holds the examples, with semlens installed. */
function newcomersFolder(name) {
  const folder = join(scratch, name);
  mkdirSync(join(folder, 'node_modules'), { recursive: true });
  symlinkSync(root, join(folder, 'node_modules/semlens'));
  cpSync(join(root, 'examples'), join(folder, 'examples'), { recursive: true });
  return folder;
}

function run(folder, program, args) {
  const { status, stderr } = spawnSync(program, args, { cwd: folder, encoding: 'utf8', maxBuffer: 1 << 28 });
  expect(status, `${args.at(-1)}\n${stderr}`).toBe(0);
}

/** Runs each line that calls semlens, except the server, which would not end. */
function runLines(folder, text) {
  const define = `set -o pipefail; semlens() { "${process.execPath}" "${cliPath}" "$@"; }`;
  for (const line of text.replaceAll('\\\n', '').replaceAll('npx semlens', 'semlens').split('\n')) {
    if (/(?:^\s*|[|&] )semlens (?!serve)/.test(line))
      run(folder, 'bash', ['-c', `${define}\n${line.replace(/^npm .*&& /, '')}`]);
  }
}

describe.each(pages)('%s', (page) => {
  const blocks = [...read(page).matchAll(/^```(sh|js)\n(.*?)^```/gms)];

  if (blocks.length > 0) {
    test('its examples run', () => {
      const folder = newcomersFolder(page);
      for (const [, language, code] of blocks) {
        if (language === 'sh') runLines(folder, code);
        else {
          writeFileSync(join(folder, 'example.mjs'), code);
          run(folder, process.execPath, ['example.mjs']);
        }
      }
    });
  }

  test('its links lead somewhere', () => {
    const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(
      ([, path, anchor]) => {
        const target = path === '' ? page : join(dirname(page), path);
        if (!existsSync(join(root, target))) return true;
        const slug = (heading) =>
          heading
            .toLowerCase()
            .replace(/[^\w -]/g, '')
            .replaceAll(' ', '-');
        return (
          anchor &&
          !read(target)
            .match(/(?<=^#+ ).*/gm)
            .map(slug)
            .includes(anchor)
        );
      },
    );
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

test('every command’s help ends in examples that run', () => {
  const folder = newcomersFolder('help');
  // The commands that need a model use the one that the example of `learn` makes.
  for (const command of new Set(['learn', ...commands])) {
    const [, examples] = semlens([command, '--help']).stdout.split(/^Examples?:$/m);
    expect(examples, command).toContain(`semlens ${command}`);
    runLines(folder, examples);
  }
});

test('the library’s page names every export, and the built library has no others', async () => {
  const lists = [...`${read('src/index.ts')}${read('src/browser.ts')}`.matchAll(/\{([^}]*)\} from/g)];
  const names = lists.flatMap(([, list]) => list.replaceAll('type ', '').match(/\w+/g));
  const page = read('docs/library.md');
  expect(names.filter((name) => !new RegExp(`\`${name}\\b`).test(page))).toEqual([]);
  expect(names).toEqual(expect.arrayContaining(Object.keys(await import('#dist/index.js'))));
});

test('each function that the architecture names is in its file', () => {
  const rows = [...read('docs/architecture.md').matchAll(/^\|[^|]+\|([^|]+)\| `([^`]+\.ts)` \|$/gm)];
  expect(rows.length).toBeGreaterThan(10);
  for (const [, functions, path] of rows) {
    for (const name of functions.split(', as ')[0].match(/\w+/g))
      expect(read(`src/${path}`), path).toMatch(new RegExp(`\\b${name}[( <]`));
  }
});
