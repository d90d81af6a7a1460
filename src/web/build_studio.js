// Makes the studio's one HTML file. packaging/studio.py runs it:
//   node build_studio.js PROGRAM.wasm LICENSES.txt OUTPUT.html
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { zlibSync } from 'fflate';
import { parse } from 'yaml';
import { createApi } from '../../packaging/npm/src/api.js';

/** @import { Look } from './studio/config/looks.js' */

const EXAMPLE_FONT = 'tests/support/fonts/Inter.var.ttf';
const GALLERY = 'config/titles.yaml';
const STYLES = ['viewer/panels.css', 'studio/studio.css', 'studio/controls.css'];
const LOOK_KEYS = ['style', 'letter_spacing'];

const [programPath, licensesPath, outputPath] = process.argv.slice(2);
const root = new URL('../../', import.meta.url);
const program = readFileSync(programPath);
const { run } = createApi(() => WebAssembly.compile(program));

/** @param {string} path From the top of the project. */
const read = (path) => readFileSync(new URL(path, root));

/**
 * Node's own zlib differs between versions, and a release must not.
 * @param {Uint8Array} bytes
 */
const pack = (bytes) => Buffer.from(zlibSync(bytes, { level: 9 })).toString('base64');

/**
 * @param {string[]} args
 * @param {Map<string, Uint8Array | string>} [files]
 */
async function glyphkiln(args, files) {
  const result = await run({ args, files });
  if (result.status) throw new Error(`glyphkiln ${args.join(' ')} failed:\n${result.stderr}`);
  return result;
}

/** @param {string} entry */
function bundle(entry) {
  const { outputFiles } = buildSync({
    absWorkingDir: fileURLToPath(new URL('.', import.meta.url)),
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: 'es2022',
    legalComments: 'none',
    write: false,
  });
  return outputFiles[0].text;
}

/**
 * Its picture is drawn with the example's font, since a look leaves the user's fonts alone.
 * @param {Record<string, unknown>} atlas One of the gallery's, with the top level's keys.
 * @returns {Promise<Look>}
 */
async function lookOf(atlas) {
  const keys = JSON.parse(
    JSON.stringify(Object.fromEntries(LOOK_KEYS.map((key) => [key, atlas[key]]))),
  );
  const images = [...JSON.stringify(keys).matchAll(/"image":"([^"]+)"/g)].map(([, name]) => name);
  const size = Number(atlas.size);
  const config = {
    ...keys,
    size,
    antialias: atlas.antialias,
    chars: [{ text: 'Aa' }],
    fonts: [{ file: 'font.ttf', axes: { wght: 800 } }],
  };
  const baked = await glyphkiln(
    ['build', 'look.yaml'],
    new Map([
      ['look.yaml', Buffer.from(JSON.stringify(config))],
      ['font.ttf', read(EXAMPLE_FONT)],
      ...images.map((name) => /** @type {const} */ ([name, read(`config/${name}`)])),
    ]),
  );
  const drawn = await glyphkiln(
    ['preview', 'out/look.fnt', '--text', 'Aa', '-o', 'look.png'],
    baked.files,
  );
  const picture = `data:image/png;base64,${Buffer.from(drawn.files.get('look.png') ?? []).toString('base64')}`;
  return { name: String(atlas.name).replace(/^title-/, ''), size, keys, files: images, picture };
}

async function builtInData() {
  const gallery = parse(read(GALLERY).toString(), { merge: true });
  /** @type {Look[]} */
  const looks = await Promise.all(
    gallery.atlases.map((/** @type {object} */ atlas) => lookOf({ ...gallery, ...atlas })),
  );
  const files = [
    EXAMPLE_FONT,
    ...looks.flatMap((look) => look.files.map((name) => `config/${name}`)),
  ];
  const sets = (await glyphkiln(['chars', '--sets'])).stdout
    .trim()
    .split('\n')
    .map((line) => line.split(/ +/))
    .map(([name, size]) => ({ name, size: Number(size) }));
  return {
    schema: JSON.parse(read('docs/glyphkiln.schema.json').toString()),
    sets,
    looks,
    example: {
      name: 'title.yaml',
      text: read('src/web/studio/example.yaml').toString(),
      font: basename(EXAMPLE_FONT),
      sample: 'Victory!\nStage 8',
    },
    worker: bundle('studio/baking/worker.ts'),
    packed: {
      program: pack(program),
      files: Object.fromEntries(files.map((path) => [basename(path), pack(read(path))])),
    },
  };
}

/** @param {string} text */
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** @type {Record<string, string>} What stands for each marked name in page.html. */
const parts = {
  version: (await glyphkiln(['--version'])).stdout.split(/\s/)[1],
  css: STYLES.map((path) => read(`src/web/${path}`)).join('\n'),
  panels: read('src/web/viewer/panels.html').toString(),
  licenses: escaped(readFileSync(licensesPath, 'utf8')),
  data: JSON.stringify(await builtInData()).replaceAll('<', '\\u003c'),
  script: bundle('studio/main.tsx'),
};
const page = read('src/web/studio/page.html').toString();
writeFileSync(
  outputPath,
  page.replace(/@(\w+)@/g, (_, name) => parts[name]),
);
