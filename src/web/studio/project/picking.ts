// Files that the user drops or chooses.

/** By their paths, which start with the name of a folder that was dropped. They are not read yet. */
export type Picked = Map<string, File>;

const isSkipped = (path: string) => /(^|\/)(\.[^/]*|node_modules)(\/|$)/.test(path);

async function addEntry(entry: FileSystemEntry, picked: Picked) {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    picked.set(entry.fullPath.slice(1), file);
  } else if (!isSkipped(entry.name)) {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
      const some = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
      if (!some.length) break;
      await Promise.all(some.map((it) => addEntry(it, picked)));
    }
  }
}

/** Call it within the event, since the browser empties the transfer afterwards. */
export async function pickDropped(transfer: DataTransfer): Promise<Picked> {
  const picked: Picked = new Map();
  await Promise.all([...transfer.items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) await addEntry(entry, picked);
    else if (file) picked.set(file.name, file);
  }));
  return picked;
}

/** Shows the browser's dialog. Nothing is picked when the user closes it. */
export function pickFromDialog(options: { multiple?: boolean; accept?: string; webkitdirectory?: boolean }): Promise<Picked> {
  document.getElementById('picker')?.remove();
  const input = Object.assign(document.createElement('input'), { id: 'picker', type: 'file', hidden: true }, options);
  document.body.append(input);
  return new Promise((resolve) => {
    input.oncancel = input.onchange = () => resolve(new Map([...input.files ?? []]
      .filter((file) => !isSkipped(file.webkitRelativePath))
      .map((file) => [file.webkitRelativePath || file.name, file])));
    input.click();
  });
}

export async function readPicked(file: File) {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (cause) {
    throw new Error(`Cannot read ${file.name}: it has changed, or is too large for the browser.`, { cause });
  }
}
