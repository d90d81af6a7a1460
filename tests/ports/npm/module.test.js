// The module's behaviour in Node. test_npm_module.py runs this in a project that has the package.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { bake, run } from 'glyphkiln';

const font = readFileSync('NotoSans-Regular.ttf');
const wasmBytes = readFileSync('node_modules/glyphkiln/glyphkiln.wasm');
const HEAD = 'fonts: [a.ttf]\nsize: 16\n';

const inputs = (config) => new Map([['ui.yaml', config], ['a.ttf', font]]);
const bakeText = (config, more = []) =>
  bake({ config: 'ui.yaml', files: new Map([...inputs(config), ...more]) });
const codes = (result) => [result.status, ...result.diagnostics.map(({ code }) => code)];
const text = (bytes) => new TextDecoder().decode(bytes);

test('the module has two functions', async () => {
  assert.deepEqual(Object.keys(await import('glyphkiln')), ['bake', 'run']);
});

test('a bake returns only what it wrote, each in a buffer of its own', async () => {
  const result = await bakeText(HEAD);
  assert.deepEqual(codes(result), [0]);
  assert.deepEqual([...result.files.keys()], ['out/ui.fnt', 'out/ui_0.png']);
  assert.match(result.stdout, /^ui: 95 glyphs/);
  for (const bytes of result.files.values()) assert.equal(bytes.buffer.byteLength, bytes.length);
});

test('bad input is a result that gives its place', async () => {
  const result = await bakeText(`${HEAD}texture: {max: 大}\n`);
  const [{ message, ...rest }] = result.diagnostics;
  assert.deepEqual(rest, {
    severity: 'error', code: 'bad-value', file: 'ui.yaml', line: 3, column: 16,
  });
  assert.equal(result.stderr, `ui.yaml:3:16: error: ${message}\n`);
  assert.deepEqual([result.status, result.files.size], [2, 0]);
  assert.deepEqual(codes(await bake({ config: '--absent.yaml' })), [2, 'no-such-file']);
  const damaged = await bakeText(HEAD, [['a.ttf', font.subarray(0, 999)]]);
  assert.deepEqual(codes(damaged), [2, 'bad-font']);
});

test('a diagnostic with no place has a null file', async () => {
  const [{ file, line, column }] = (await run({ args: ['biuld'] })).diagnostics;
  assert.deepEqual([file, line, column], [null, 0, 0]);
});

test('a warning comes with the files', async () => {
  const result = await bakeText(`${HEAD}chars: [{text: A竜}]\nmissing: warn\n`);
  assert.deepEqual(codes(result), [0, 'missing-character']);
  assert.deepEqual([result.diagnostics[0].severity, result.files.size], ['warning', 2]);
});

test('earlier files are checked, kept, replaced and removed, but never changed', async () => {
  const { files: old } = await bakeText(`${HEAD}texture: {max: 64}\n`);
  const before = structuredClone(old);
  const check = async (config) =>
    (await run({ args: ['check', 'ui.yaml'], files: new Map([...inputs(config), ...old]) })).status;
  assert.deepEqual([await check(`${HEAD}texture: {max: 64}\n`), await check(HEAD)], [0, 1]);
  assert.equal((await bakeText(`${HEAD}texture: {max: 64}\n`, old)).files.size, 0);
  const next = await bakeText(HEAD, old);
  assert.deepEqual([...next.files.keys()], ['out/ui.fnt', 'out/ui_0.png']);
  assert.ok(old.size > 2);
  assert.deepEqual(next.removed, [...old.keys()].slice(2));
  assert.deepEqual(old, before);
});

test('folders, globs and every kind of content work', async () => {
  const result = await bake({
    config: 'config/ui.yaml',
    files: {
      './config/ui.yaml': 'fonts: [../fonts/a.ttf]\nsize: 9\nchars: [{file: "/文字/**/*.txt"}]\n',
      'fonts/a.ttf': new Uint8Array(font).buffer,
      '文字/a.txt': 'é',
      '文字/more/b.txt': new TextEncoder().encode('xBx').subarray(1, 2),
    },
  });
  const ids = text(result.files.get('config/out/ui.fnt')).match(/(?<=char id=)\d+/g);
  assert.deepEqual(ids, ['32', '66', '233']);
});

test('names such as __proto__ stay text', async () => {
  const files = JSON.parse('{"__proto__": "A", "constructor/toString": "B"}');
  const config = `${HEAD}chars: [{file: __proto__, format: text}, {file: "c*/*", format: text}]\n`;
  const args = ['build', 'ui.yaml', '--report', 'prototype', '-o', 'valueOf/__proto__'];
  const result = await run({ args, files: { ...files, ...Object.fromEntries(inputs(config)) } });
  assert.equal(JSON.parse(text(result.files.get('prototype'))).atlases[0].glyphs, 3);
  assert.ok(result.files.has('valueOf/__proto__/ui.fnt'));
});

test('a report can go to standard output', async () => {
  const args = ['build', 'ui.yaml', '-q', '--report', '/dev/stdout'];
  const result = await run({ args, files: inputs(HEAD) });
  assert.deepEqual([JSON.parse(result.stdout).status, result.files.size], ['ok', 2]);
});

test('what cannot work in memory is bad input', async () => {
  for (const path of ['', 'x/', 'x/..', 'a\0b', 'a.ttf/x', './a.ttf']) {
    assert.deepEqual(codes(await bakeText(HEAD, [[path, '']])), [2, 'usage'], path);
  }
  assert.deepEqual(codes(await run({ args: ['init', 'a\0b'] })), [2, 'usage']);
  const watched = await run({ args: ['build', '-q', '--watch', 'ui.yaml'], files: inputs(HEAD) });
  assert.deepEqual(codes(watched), [2, 'usage']);
});

test('a job that is too large is a result, and the next call works', async () => {
  const result = await bakeText(HEAD, [['a.ttf', new Uint8Array(2 ** 31 - 100)]]);
  assert.deepEqual(codes(result), [3, 'out-of-memory']);
  assert.equal((await bakeText(HEAD)).status, 0);
});

test('a wrong type is an exception', async () => {
  await assert.rejects(bake({ files: {} }), TypeError);
  await assert.rejects(run({ args: 'check' }), TypeError);
  await assert.rejects(run({ args: [], files: { a: 1 } }), TypeError);
  await assert.rejects(run({ args: [], wasm: new Uint8Array(9) }), WebAssembly.CompileError);
});

test('each source is compiled once, and calls share nothing', async () => {
  const { compile } = WebAssembly;
  let count = 0;
  WebAssembly.compile = (bytes) => (count++, compile(bytes));
  const sources = [undefined, wasmBytes, wasmBytes, await compile(wasmBytes)];
  const results = await Promise.all(
    sources.map((wasm) => bake({ config: 'ui.yaml', files: inputs(HEAD), wasm })),
  );
  WebAssembly.compile = compile;
  assert.equal(count, 1);
  assert.equal(results[0].files.size, 2);
  for (const { files } of results) assert.deepEqual(files, results[0].files);
});
