// node load_bmfont.js FILE...: prints what load-bmfont reads from each descriptor, as a JSON list.
import { promisify } from 'node:util';
import load from 'load-bmfont';

const fonts = await Promise.all(process.argv.slice(2).map((file) => promisify(load)(file)));
console.log(JSON.stringify(fonts));
