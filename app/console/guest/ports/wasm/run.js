// Usage: node run.js PROGRAM.wasm JOB
const fs = require("fs");

const [program, job] = process.argv.slice(2).map((path) => fs.readFileSync(path));
const finished = Symbol("finished");
const lines = [];
const guest = new WebAssembly.Instance(new WebAssembly.Module(program), {
  env: {
    print: (start) => lines.push(memory.toString("latin1", start, memory.indexOf(0, start))),
    stop: () => { throw finished; },
  },
}).exports;
const memory = Buffer.from(guest.memory.buffer);

job.copy(memory, guest.payload());
try {
  guest.guest_main();
} catch (reason) {
  if (reason !== finished) lines.push(`@error ${reason}\n`);
}
process.stdout.write(lines.join(""));
