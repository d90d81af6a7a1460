// A user of the module's types. Each expected error fails the check if it does not come.
import { bake, run, type Diagnostic, type Result } from 'glyphkiln';

export async function use(font: Uint8Array): Promise<string[]> {
  const baked: Result = await bake({ config: 'a.yaml', files: { 'a.yaml': '', 'a.ttf': font } });
  const page: Uint8Array<ArrayBuffer> | undefined = baked.files.get('out/a_0.png');
  const checked = await run({ args: ['check', 'a.yaml'], files: baked.files, wasm: page });
  // @ts-expect-error
  await bake({ files: {} });
  // @ts-expect-error
  await run({ args: [], files: { a: 1 } });
  // @ts-expect-error
  if (checked.status === 4) return [];
  // @ts-expect-error
  checked.diagnostics.map(({ file }) => file.length);
  return checked.diagnostics.map((found: Diagnostic) => `${found.line.toFixed()} ${found.code}`);
}
