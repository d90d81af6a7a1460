// Files that the user drops or chooses.

/** By their paths, which start with the name of a folder that was dropped. They are not read yet. */
export type Picked = Map<string, File>;

const isSkipped = (path: string) => /(^|\/)(\.[^/]*|node_modules)(\/|$)/.test(path);

async function addEntry(entry: FileSystemEntry, picked: Picked) {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    picked.set(entry.fullPath.slice(1), file);
  } else if (!isSkipped(entry.name)) {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
      const some = await new Promise<FileSystemEntry[]>((...settle) =>
        reader.readEntries(...settle),
      );
      if (!some.length) break;
      await Promise.all(some.map((it) => addEntry(it, picked)));
    }
  }
}

/** Chromium has these in the place of entries, which it refuses to read for a page on disk. */
type ItemWithHandle = DataTransferItem & {
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
};

async function addFolder(folder: FileSystemDirectoryHandle, path: string, picked: Picked) {
  const reading = [];
  for await (const [name, handle] of folder.entries()) {
    const inner = `${path}/${name}`;
    if (isSkipped(name)) continue;
    reading.push(
      handle.kind === 'directory'
        ? addFolder(handle as FileSystemDirectoryHandle, inner, picked)
        : (handle as FileSystemFileHandle).getFile().then((file) => picked.set(inner, file)),
    );
  }
  await Promise.all(reading);
}

/** Call it within the event, since the browser empties the transfer afterwards. */
export async function pickDropped(transfer: DataTransfer): Promise<Picked> {
  const picked: Picked = new Map();
  await Promise.all(
    [...transfer.items].map(async (item: ItemWithHandle) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      if (!entry?.isDirectory) return file && picked.set(file.name, file);
      const handle = await item.getAsFileSystemHandle?.();
      if (handle) await addFolder(handle as FileSystemDirectoryHandle, handle.name, picked);
      else await addEntry(entry, picked);
    }),
  );
  return picked;
}

/** Shows the browser's dialog. Nothing is picked when the user closes it. */
export function pickFromDialog(options: {
  multiple?: boolean;
  accept?: string;
  webkitdirectory?: boolean;
}): Promise<Picked> {
  document.getElementById('picker')?.remove();
  const input = Object.assign(
    document.createElement('input'),
    { id: 'picker', type: 'file', hidden: true },
    options,
  );
  document.body.append(input);
  return new Promise((resolve) => {
    input.oncancel = input.onchange = () =>
      resolve(
        new Map(
          [...(input.files ?? [])]
            .filter((file) => !isSkipped(file.webkitRelativePath))
            .map((file) => [file.webkitRelativePath || file.name, file]),
        ),
      );
    input.click();
  });
}

export async function readPicked(file: File) {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (cause) {
    throw new Error(`Cannot read ${file.name}: it has changed, or is too large for the browser.`, {
      cause,
    });
  }
}
