import { join } from 'node:path';
import { compileWasm } from '../compile-wasm';
import { ROOT } from '../script';
import { encode, growTree } from './encoder';

export const TABLES_PATH: string = join(ROOT, 'src', 'core', 'endings', 'tables.bin');

const MAGIC = 'PLYE';
const VERSION = 1;
const SECTIONS = 130;
const LETTERS = 'PNBRQ';
const NO_PIECE = 12;
/** Won, drawn and lost. */
const RESULTS = [4, 2, 1];
const MEMORY_PAGES = 640;

/** What kernel/kernel.ts exports. Pieces, colours and results are the core's numbers. */
interface Kernel {
  start(): void;
  tablesAddress(): number;
  samplesAddress(): number;
  chooseEnding(first: number, second: number): void;
  solveEnding(): void;
  section(turn: number): number;
  storedPlace(firstSquare: number, secondSquare: number, turn: number): number;
  recordSlice(firstSquare: number, secondSquare: number, turn: number): number;
  countResults(firstSquare: number, secondSquare: number, turn: number, wanted: number): number;
}

export interface Ending {
  /** White's men and then Black's, as in `KPvKR`. */
  readonly name: string;
  readonly first: number;
  readonly second: number;
  /** With equal men, Black to move is White to move with the colours swapped, and is not stored. */
  readonly turns: readonly number[];
}

function makeEnding(first: number, second: number): Ending {
  const men = (color: number): string =>
    [second, first].map((piece) => (piece % 2 === color ? (LETTERS[piece >> 1] ?? '') : '')).join('');
  return { name: `K${men(0)}vK${men(1)}`, first, second, turns: second === first + 1 ? [0] : [0, 1] };
}

const range = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, index) => from + index);

/** Each comes after those that it can turn into. */
export const ENDINGS: readonly Ending[] = [8, 6, 4, 2, 0].flatMap((first) =>
  [NO_PIECE, ...range(first, 10).reverse()].map((second) => makeEnding(first, second)),
);

const words = (values: readonly number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);

/** The length comes first, as bytes to add up, of which all but the last are 255. */
function withLength(bytes: readonly number[]): number[] {
  return [...new Array<number>(Math.floor(bytes.length / 255)).fill(255), bytes.length % 255, ...bytes];
}

/** Builds tables.bin an ending at a time, or examines one that exists. */
export class Generator {
  private constructor(
    private readonly kernel: Kernel,
    private readonly memory: WebAssembly.Memory,
    public tables: Buffer,
  ) {
    kernel.start();
    this.publish();
  }

  static async create(tables?: Buffer): Promise<Generator> {
    const wasm = await compileWasm({
      entry: join(__dirname, 'kernel', 'kernel.ts'),
      imports: [join(ROOT, 'src', 'core')],
      flags: ['--importMemory'],
    });
    const memory = new WebAssembly.Memory({ initial: MEMORY_PAGES });
    const { instance } = await WebAssembly.instantiate(wasm, { env: { memory }, tables: { loadTables: () => {} } });
    const empty = Buffer.concat([Buffer.from(MAGIC), words([VERSION]), Buffer.alloc(4 * SECTIONS)]);
    return new Generator(instance.exports as unknown as Kernel, memory, tables ?? empty);
  }

  /** Solves an ending and appends it. */
  add({ first, second, turns }: Ending): void {
    this.kernel.chooseEnding(first, second);
    this.kernel.solveEnding();
    for (const turn of turns) {
      this.tables.writeUInt32LE(this.tables.length, 8 + 4 * this.kernel.section(turn));
      this.tables = Buffer.concat([this.tables, this.makeSection(turn)]);
    }
    this.publish();
  }

  /** The mover's wins, draws and losses as the compressed tables have them. Mirror images count as one. */
  count({ first, second }: Ending, turn: number): number[] {
    this.kernel.chooseEnding(first, second);
    const slices = this.storedSlices(turn);
    return RESULTS.map((result) =>
      slices.reduce((sum, { a, b }) => sum + this.kernel.countResults(a, b, turn, result), 0),
    );
  }

  private publish(): void {
    new Uint8Array(this.memory.buffer).set(this.tables, this.kernel.tablesAddress());
  }

  /** The squares of the two men, and the first one's place. */
  private storedSlices(turn: number): { a: number; b: number; place: number }[] {
    const all = range(0, 64).flatMap((a) =>
      range(0, 64).map((b) => ({ a, b, place: this.kernel.storedPlace(a, b, turn) })),
    );
    return all.filter(({ place }) => place >= 0);
  }

  /** By the first man's place, and then by the second man's square. */
  private recordSlices(turn: number): Uint32Array[][] {
    const places: Uint32Array[][] = [];
    for (const { a, b, place } of this.storedSlices(turn)) {
      const length = this.kernel.recordSlice(a, b, turn);
      const slices = places[place] ?? [];
      slices[b] = new Uint32Array(this.memory.buffer, this.kernel.samplesAddress(), length).slice();
      places[place] = slices;
    }
    return places;
  }

  private makeSection(turn: number): Buffer {
    const places = this.recordSlices(turn);
    const samples = Buffer.concat(places.flat().map((slice) => new Uint8Array(slice.buffer)));
    const tree = growTree(new Uint32Array(samples.buffer, samples.byteOffset, samples.length / 4));
    const groups = places.map((slices) => Array.from(slices, (slice) => withLength(slice ? encode(tree, slice) : [])));
    const parts = [words(tree), ...groups.map((group) => Buffer.from(group.flat()))];
    let end = 4 * parts.length;
    const offsets = parts.map((part) => {
      end += part.length;
      return end - part.length;
    });
    return Buffer.concat([words(offsets), ...parts]);
  }
}
