// Paths with `/`, and the globs of a config.

export const baseName = (path: string) => path.slice(path.lastIndexOf('/') + 1);
export const folderOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf('/'), 0));
export const isAbsolute = (path: string) => /^([/\\]|[a-z]:)/i.test(path);
export const isGlob = (path: string) => /[*?[]|\{(char|scale)\}/.test(path);

/** Joins paths. The result has no `.`, and `..` only at its start. */
export function join(...paths: string[]) {
  const names: string[] = [];
  for (const name of paths.join('/').split('/')) {
    if (name === '..' && names.length && names.at(-1) !== '..') names.pop();
    else if (name && name !== '.') names.push(name);
  }
  return names.join('/');
}

/** How many folders a path goes up. */
export const climbOf = (path: string) =>
  join(path)
    .split('/')
    .filter((name) => name === '..').length;

/** The way from a folder to a path. Both start at the same place. */
export function relative(folder: string, path: string) {
  const from = folder.split('/').filter(Boolean);
  const to = path.split('/');
  while (from.length && from[0] === to[0]) {
    from.shift();
    to.shift();
  }
  return join(...from.map(() => '..'), ...to);
}

/** It takes a few paths that the command does not, which then only lie unused. */
export function matcherOf(pattern: string) {
  const source = pattern.replace(
    /\*\*\/?|\*|\{(?:char|scale)\}|\?|\[[^\]/]+\]|[.+^$(){}|[\]\\]/g,
    (part) =>
      part.startsWith('**')
        ? '.*'
        : part === '*' || /^\{./.test(part)
          ? '[^/]*'
          : part === '?' || /^\[./.test(part)
            ? '[^/]'
            : `\\${part}`,
  );
  const expression = new RegExp(`^${source}$`, 'u');
  return (path: string) => path === pattern || expression.test(path);
}
