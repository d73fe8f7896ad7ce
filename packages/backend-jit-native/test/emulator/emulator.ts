// Runs machine code on an emulated processor, while the compiler and the host stay in this process. So every
// instruction set is tested on any machine. The two sides speak through a file, as x86.s describes.
import { execFileSync, spawn } from "node:child_process";
import {
  closeSync,
  ftruncateSync,
  mkdtempSync,
  openSync,
  readFileSync,
  readSync,
  rmSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeImage } from "../../src/code/image.ts";
import { HOST_CALLS } from "../../src/code/routines.ts";

const SECTOR = 512;
const [MESSAGE, REPLY, IMAGE, HEAP] = [16, 17, 32, 32768].map((sector) => sector * SECTOR);
const CYLINDERS = 260;
const FUNCTIONS = "host sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp log pow fmod".split(" ");
const MOST_WAIT_MS = 120_000;

const SETTINGS = `
  megs: 256
  cpu: model=corei7_icelake_u, ips=1000000, reset_on_triple_fault=0
  romimage: file=/usr/share/bochs/BIOS-bochs-latest, options=fastboot
  ata0-master: type=disk, path=disk, mode=flat, cylinders=${CYLINDERS}, heads=16, spt=63
  boot: disk
  display_library: term
  speaker: enabled=0
  sound: driver=dummy
  log: log
  panic: action=fatal
`;

function link(tools, name, cwd, ...flags) {
  execFileSync(`${tools}-linux-gnu-as`, [fileURLToPath(new URL(name, import.meta.url)), "-o", "guest.o"], { cwd });
  execFileSync(`${tools}-linux-gnu-ld`, [...flags, "guest.o", "-o", "guest"], { cwd });
}

/** An Ice Lake, which has AVX-512 and its VNNI. */
export const bochs = {
  functionsAt: 0x7e00,
  start(cwd, disk) {
    link("x86_64", "x86.s", cwd, "-Ttext=0x7c00", "-e", "0x7c00", "--oformat=binary");
    writeSync(disk, readFileSync(join(cwd, "guest")));
    writeFileSync(join(cwd, "settings"), SETTINGS);
    // Debian's build starts in a debugger.
    writeFileSync(join(cwd, "commands"), "continue\nquit\n");
    const env = { ...process.env, TERM: "vt100" };
    return spawn("bochs", ["-q", "-f", "settings", "-rc", "commands"], { cwd, env, stdio: "ignore" });
  },
};

export const qemu = (cpu) => ({
  functionsAt: 0x400000,
  start(cwd, disk) {
    link("aarch64", "arm64.s", cwd, "-Ttext=0x400000");
    return spawn("qemu-aarch64", ["-cpu", cpu, "guest"], { cwd, stdio: [disk, "ignore", "inherit"] });
  },
});

export class Emulator {
  #folder = mkdtempSync(join(tmpdir(), "sardonyx-emulator-"));
  #disk = openSync(join(this.#folder, "disk"), "w+");
  #process;
  #functionsAt;
  #count = 1;

  constructor({ start, functionsAt }) {
    ftruncateSync(this.#disk, CYLINDERS * 16 * 63 * SECTOR);
    this.#functionsAt = functionsAt;
    this.#process = start(this.#folder, this.#disk);
    this.#reply();
  }

  /** The backend's loader, for this machine. */
  loaderFor({ architecture }) {
    const functionAt = (name) => BigInt(this.#functionsAt + 16 * FUNCTIONS.indexOf(name));
    return {
      poolBytes: 0,
      load: async (entry, addresses, { memory }, callbacks) => {
        const image = writeImage(entry, { architecture, addresses, functionAt });
        return { run: (ports) => this.#run(image, memory, callbacks, ports), bands: [] };
      },
    };
  }

  stop() {
    this.#process.kill("SIGKILL");
    closeSync(this.#disk);
    rmSync(this.#folder, { recursive: true });
  }

  #run({ bytes, entry }, memory, callbacks, ports) {
    writeSync(this.#disk, bytes, 0, bytes.length, IMAGE);
    const message = Buffer.alloc(SECTOR);
    let thrown: unknown;
    for (let called = 0; ; ) {
      const heap = new Uint8Array(memory.buffer);
      if (called === 0) writeSync(this.#disk, heap, 0, heap.length, HEAP);
      const words = [this.#count, Math.ceil(bytes.length / SECTOR), heap.length / SECTOR, entry, ports];
      for (const [i, word] of words.entries()) message.writeInt32LE(word, 4 * i);
      // The count goes last, since the guest may be reading.
      writeSync(this.#disk, message, 4, SECTOR - 4, MESSAGE + 4);
      writeSync(this.#disk, message, 0, 4, MESSAGE);
      this.#count++;
      const reply = this.#reply();
      called = reply.readInt32LE(4);
      const first = reply.readInt32LE(8);
      if (called <= 0) readSync(this.#disk, heap, 0, heap.length, HEAP);
      if (called < 0 && thrown) throw thrown;
      if (called < 0) return first;
      if (called > 0) {
        const compute = Math[FUNCTIONS[called]] ?? ((a, b) => a % b);
        message.writeDoubleLE(compute(reply.readDoubleLE(24), reply.readDoubleLE(32)), 24);
        continue;
      }
      try {
        callbacks[HOST_CALLS[first % HOST_CALLS.length]](Math.floor(first / HOST_CALLS.length));
      } catch (error) {
        thrown = error;
      }
      message.writeInt32LE(Number(thrown !== undefined), 20);
    }
  }

  #reply() {
    const [reply, start, pause] = [Buffer.alloc(SECTOR), Date.now(), new Int32Array(new SharedArrayBuffer(4))];
    while (readSync(this.#disk, reply, 0, SECTOR, REPLY) && reply.readInt32LE(0) !== this.#count) {
      if (Date.now() - start > MOST_WAIT_MS) throw new Error("The emulator does not answer.");
      Atomics.wait(pause, 0, 0, 0.2);
    }
    readSync(this.#disk, reply, 0, SECTOR, REPLY);
    return reply;
  }
}
