// The process that holds the benchmark's live engine: `TASK ROOT SETTINGS`. A task returns its figures or prints them.
import fs from 'node:fs';
import { sourceFiles } from '../source-files.mjs';
import { measure } from './measure.mjs';
import { replay } from './replay.mjs';
import { soak } from './soak.mjs';

const list = async (root) => ({ files: sourceFiles(root) });

const [task, root, settings] = process.argv.slice(2);
const tasks = { list, measure, replay, soak };
tasks[task](fs.realpathSync.native(root), JSON.parse(settings)).then(
  (figures) => figures && console.log(JSON.stringify(figures)),
  (error) => {
    console.error(error.message);
    // An engine that still watches would keep the process.
    process.exit(1);
  },
);
