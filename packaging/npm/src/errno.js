// Turns the errors that a system throws into WASI's errno values.
import { codeOf } from './system.js';

export const ERRNO = {
  EACCES: 2,
  EAGAIN: 6,
  EBADF: 8,
  EBUSY: 10,
  EDQUOT: 19,
  EEXIST: 20,
  EFBIG: 22,
  EILSEQ: 25,
  EINVAL: 28,
  EIO: 29,
  EISDIR: 31,
  ELOOP: 32,
  EMFILE: 33,
  EMLINK: 34,
  ENAMETOOLONG: 37,
  ENFILE: 41,
  ENODEV: 43,
  ENOENT: 44,
  ENOLCK: 46,
  ENOMEM: 48,
  ENOSPC: 51,
  ENOSYS: 52,
  ENOTDIR: 54,
  ENOTEMPTY: 55,
  ENOTSUP: 58,
  ENXIO: 60,
  EOVERFLOW: 61,
  EPERM: 63,
  EPIPE: 64,
  EROFS: 69,
  ESPIPE: 70,
  ESTALE: 72,
  ETIMEDOUT: 73,
  ETXTBSY: 74,
  EXDEV: 75,
};

/**
 * Makes a function return 0, or the errno value for what it threw.
 * @param {(...values: number[]) => void} call
 * @returns {(...values: number[]) => number}
 */
export function withErrno(call) {
  return (...values) => {
    try {
      // WebAssembly hands over addresses and sizes from 2 GB up as negative numbers.
      call(...values.map((value) => value >>> 0));
      return 0;
    } catch (error) {
      const code = codeOf(error);
      if (!code) throw error;
      return ERRNO[/** @type {keyof typeof ERRNO} */ (code)] ?? ERRNO.EIO;
    }
  };
}
