// Makes the endgame tables anew: `npx tsx tools/endings/generate.ts`. The result is the same bytes each time.

import { writeFileSync } from 'node:fs';
import { runAsScript } from '../script';
import { ENDINGS, Generator, TABLES_PATH } from './generator';

runAsScript(__filename, async () => {
  const generator = await Generator.create();
  for (const ending of ENDINGS) {
    const before = generator.tables.length;
    generator.add(ending);
    console.log(`${ending.name}: ${generator.tables.length - before} bytes`);
  }
  writeFileSync(TABLES_PATH, generator.tables);
  console.log(`In all: ${generator.tables.length} bytes`);
});
