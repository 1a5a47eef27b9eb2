// Preloaded into one run of the built command. It keeps the bytecode of all that the run compiles, for `src/cli/start.ts`.
const fs = process.getBuiltinModule('node:fs');
const vm = process.getBuiltinModule('node:vm');

vm.Script = class extends vm.Script {
  constructor(code, options) {
    super(code, options);
    process.on('exit', () => {
      const file = `${options.filename}.${process.env.THROUGHLINE_BUILD}.v8`;
      fs.writeFileSync(`${file}.${process.pid}.tmp`, this.createCachedData());
      fs.renameSync(`${file}.${process.pid}.tmp`, file);
    });
  }
};
