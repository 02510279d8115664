// The calls of kernel/api.py and proof/api.py on WebAssembly, for engine/browser.py.

const PAGE = 1 << 16;
const [STACK_TOP, REQUEST, FITTED, BLOCK] = [8, 8, 16, 80].map((pages) => pages * PAGE);

/**
 * A module's calls, on new memory that ends with a block of zeroes.
 * @param {WebAssembly.Module} module
 * @param {number} size Of the block.
 * @param {WebAssembly.ModuleImports} hosts Those of compiler/hosts.py that the module leaves to us.
 */
function withBlock(module, size, hosts = {}) {
  const memory = new WebAssembly.Memory({ initial: Math.ceil((BLOCK + size) / PAGE) });
  const stack = new WebAssembly.Global({ value: "i32", mutable: true }, STACK_TOP);
  const env = { __linear_memory: memory, __stack_pointer: stack, ...hosts };
  const { exports } = new WebAssembly.Instance(module, { env });
  const calls = /** @type {Record<string, (...numbers: (number | bigint)[]) => bigint>} */ (exports);
  return { calls, bytes: new Uint8Array(memory.buffer) };
}

/**
 * A function that gives the checker's calls on a new block, or false if there is no memory for it.
 * @param {WebAssembly.Module} module
 */
export function checkerOf(module) {
  return (/** @type {number} */ size, /** @type {{toJs(): Uint8Array}} */ firstBytes) => {
    try {
      const { calls, bytes } = withBlock(module, size);
      bytes.set(firstBytes.toJs(), BLOCK);
      return {
        /** @type {(entry: string, number: number) => number} */
        call: (entry, number) => Number(calls[entry](BLOCK, BigInt(number))),
        /** @param {number} length */
        read: (length) => bytes.subarray(BLOCK, BLOCK + length),
      };
    } catch (error) {
      if (error instanceof RangeError) return false;
      throw error;
    }
  };
}

/** @param {WebAssembly.Module} module */
export function kernelOf(module) {
  /** @type {(deal: number) => number} */
  let watcher = () => 0;
  let hasFitted = false;
  const hosts = {
    /** @type {(variant: number, address: bigint, deal: bigint) => bigint} */
    host_call_back: (_variant, _address, deal) => BigInt(watcher(Number(deal))),
  };
  let { calls, bytes } = withBlock(module, 0, hosts);
  return {
    /** @param {number} size */
    allocate(size) {
      const fitted = bytes.subarray(FITTED, BLOCK);
      try {
        ({ calls, bytes } = withBlock(module, size, hosts));
      } catch {
        return false;
      }
      bytes.set(fitted, FITTED);
      return true;
    },
    hasFitted: () => hasFitted,
    /** @param {{toJs(): Uint8Array}} fitted */
    takeFitted(fitted) {
      bytes.subarray(FITTED, BLOCK).set(fitted.toJs());
      hasFitted = true;
    },
    /** @type {(size: number, request: {toJs(): Uint8Array}, status: typeof watcher) => number} */
    call(size, request, status) {
      const hasWatcher = 1n;
      bytes.subarray(REQUEST, FITTED).set(request.toJs());
      watcher = status;
      return Number(calls.answer(BLOCK, BigInt(size), REQUEST, hasWatcher, BigInt(FITTED)));
    },
    answer: () => bytes.subarray(BLOCK + 8, BLOCK + 8 + 8 * new Uint32Array(bytes.buffer, BLOCK, 1)[0]),
  };
}
