library_sources += files(
  'arena.c',
  'array.c',
  'buffer.c',
  'bulk.c',
  'codes.c',
  'diag.c',
  'file.c',
  'glob.c',
  'hash.c',
  'inputs.c',
  'maths.c',
  'names.c',
  'os/memory.c',
  'out_of_memory.c',
  'path.c',
  'pool.c',
  'processor.c',
  'sort.c',
  'store.c',
  'stream.c',
  'suggest.c',
  'text.c',
  'utf8.c',
)

system = host_machine.system()
if system == 'windows'
  library_sources += files(
    'os/windows/console.c',
    'os/windows/errors.c',
    'os/windows/files.c',
    'os/windows/folders.c',
    'os/windows/info.c',
    'os/windows/names.c',
    'os/windows/process.c',
    'os/windows/threads.c',
  )
else
  library_sources += files(system == 'wasi' ? 'os/wasi.c' : 'os/posix.c', 'os/not_windows.c')
endif
