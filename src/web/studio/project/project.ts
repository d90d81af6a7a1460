// A config with its files, and which files it asks for.
import { listAtlases } from '../config/atlases.js';
import type { AtlasChoice } from '../config/atlases.js';
import { isKeys, keysOf, listOf, valueAt } from '../config/values.js';
import type { Keys, Path, Value } from '../config/values.js';
import { readConfig } from '../config/yaml_text.js';
import { climbOf, join, matcherOf } from './paths.js';

/** The bytes never change, so the id stands for them in storage and in the workers. */
export interface ProjectFile {
  id: string;
  bytes: Uint8Array;
}

export interface Project {
  /** The config's file name. */
  readonly name: string;
  /** The folder that the config was in, as far as the browser told. */
  readonly folder: string;
  /** With LF between its lines. */
  readonly text: string;
  readonly usesCrlf: boolean;
  /** By their paths from the config, which may start with `..`. */
  readonly files: ReadonlyMap<string, ProjectFile>;
}

export const newFile = (bytes: Uint8Array): ProjectFile => ({
  id: crypto.getRandomValues(new Uint32Array(4)).join('-'),
  bytes,
});

export const textFile = (text: string) => newFile(new TextEncoder().encode(text));

export const withFile = (project: Project, path: string, file: ProjectFile): Project => ({
  ...project,
  files: new Map(project.files).set(join(path), file),
});

export const atlasesOf = ({ text, name }: Project) => listAtlases(readConfig(text) ?? {}, name);

/** Each place in a config that names an input, with what it says. */
export function namedFiles(value: Value | undefined, path: Path = []): [Path, string][] {
  if (Array.isArray(value))
    return value.flatMap((item, index) => namedFiles(item, [...path, index]));
  if (isKeys(value))
    return Object.entries(value).flatMap(([key, it]) => namedFiles(it, [...path, key]));
  const key = String(path.findLast((step) => typeof step === 'string'));
  return typeof value === 'string' && /^(fonts|images?|file)$/.test(key) ? [[path, value]] : [];
}

/** The paths and globs that the atlases read, with their locales filled in. */
export function wantedPaths(config: Keys, atlases: AtlasChoice[]) {
  return [
    ...new Set(
      atlases.flatMap(({ keys, layers, locale }) => {
        const extras = layers.map((layer) => valueAt(config, [...layer, 'extra_chars']) ?? null);
        return namedFiles([keys, extras]).map(([, path]) =>
          locale ? path.replaceAll('{locale}', locale.id) : path,
        );
      }),
    ),
  ];
}

export const outputFolder = ({ keys, locale }: AtlasChoice) =>
  String(keysOf(keys.output).dir ?? 'out').replaceAll('{locale}', locale?.tag ?? '');

/**
 * A folder for the config that is deep enough for every `..`, so that all of the project lies
 * under one root. It has the real folders' names where they are known.
 */
export function homeOf(project: Project) {
  const config = readConfig(project.text) ?? {};
  const atlases = listAtlases(config, project.name);
  const copies = atlases.flatMap(({ keys }) => listOf(keysOf(keys.strings).dir).map(String));
  const paths = [...wantedPaths(config, atlases), ...atlases.map(outputFolder), ...copies];
  const depth = [...paths, ...project.files.keys()].reduce(
    (most, it) => Math.max(most, climbOf(it)),
    0,
  );
  const names = project.folder.split('/').filter(Boolean);
  while (names.length < depth) names.unshift('config');
  return depth ? names.slice(-depth).join('/') : '';
}

/** The files by their paths from the root. */
export const placedFiles = ({ files }: Project, home: string) =>
  new Map([...files].map(([path, file]) => [join(home, path), file]));

/** The paths and globs of the config for which there is no file. */
export function lackingPaths(project: Project) {
  const home = homeOf(project);
  const had = [...placedFiles(project, home).keys()];
  return wantedPaths(readConfig(project.text) ?? {}, atlasesOf(project)).filter(
    (path) => !had.some(matcherOf(join(home, path))),
  );
}
