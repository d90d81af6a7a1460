// Prints what ktx-parse reads in a KTX2 file, as JSON, with each level's bytes in base 64.
import { readFileSync } from 'node:fs';
import { read } from 'ktx-parse';

const { levels, ...rest } = read(readFileSync(process.argv[2]));
const data = levels.map(({ levelData }) => Buffer.from(levelData).toString('base64'));
console.log(JSON.stringify({ ...rest, levels: data }));
