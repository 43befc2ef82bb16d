const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { loadAll } = require('js-yaml');

const folder = process.argv[2];
console.log(readdirSync(folder).flatMap((file) => loadAll(readFileSync(join(folder, file), 'utf8'))).length);
