// Reads the data that page.c has written, and answers questions about it. The four scripts are
// joined into one module, in the order model, grids, answers, view.
const data = JSON.parse(document.getElementById("drawing").textContent);
const WARP_SIZE = 32;
const LOADS = 0;
const STORES = 1;
const TRANSPOSED_ROW = 2;
const FIELDS_OF_AN_ACCESS = 7;

// What the reader has chosen. A null stands for all, or for none.
const choice = {
    launch: null,
    block: null,
    warp: null,
    thread: null,
    phase: null,
    line: null,
    turn: null, // which of a thread's visits to that line
    cell: null,
    finding: null,
    numbers: "values",
};

const volume = ([x, y, z]) => x * y * z;
const withCommas = (number) => number.toLocaleString("en");
const counted = (count, thing) => `${withCommas(count)} ${thing}${count === 1 ? "" : "s"}`;
const lineNumber = (line) => line.slice(line.lastIndexOf(":") + 1);

// As CUDA would give it: 5, or (1, 2) in a shape of more dimensions.
function indexText(number, [x, y, z]) {
    const parts = [number % x, Math.floor(number / x) % y, Math.floor(number / x / y)];
    return z > 1 ? `(${parts.join(", ")})` : y > 1 ? `(${parts[0]}, ${parts[1]})` : withCommas(number);
}

function readAccesses(launch, block) {
    const fields = block.accesses;
    const accesses = [];
    const visits = new Map();
    for (let i = 0; i < fields.length; i += FIELDS_OF_AN_ACCESS) {
        const [site, thread, phase, number, offset, bytes, value] = fields.slice(i, i + FIELDS_OF_AN_ACCESS);
        const [verb, matrix, line] = data.sites[site];
        const array = launch.arrays[number];
        const access = {block, thread, phase, array, offset, bytes, value, verb, matrix, line};
        const visit = `${matrix ? line : site} ${thread}`;
        access.turn = visits.get(visit) ?? 0;
        visits.set(visit, access.turn + 1);
        access.first = Math.floor(offset / array.cellBytes);
        access.last = Math.floor((offset + bytes - 1) / array.cellBytes);
        access.isOutside = offset < -array.before || offset + bytes > array.bytes;
        for (let index = access.first; index <= access.last; index++) {
            if (!array.cells.has(index)) array.cells.set(index, []);
            array.cells.get(index).push(access);
        }
        accesses.push(access);
    }
    return accesses;
}

// Done for a launch when it is first shown.
function prepare(launch) {
    if (launch.isPrepared) return;
    launch.isPrepared = true;
    for (const array of launch.arrays) {
        array.cells = new Map();
        array.count = Math.ceil(array.bytes / array.cellBytes);
        if (!array.isTyped) array.numberBytes = array.cellBytes;
    }
    for (const block of launch.blocks) {
        block.accesses = readAccesses(launch, block);
        block.idle = new Map(block.idle.map(([thread, site]) => [thread, site < 0 ? null : data.sites[site][2]]));
        block.lastPhase = block.accesses.reduce((last, access) => Math.max(last, access.phase), 0);
        if (block.isWhole) block.lastPhase = Math.max(block.lastPhase, block.barriers.length);
    }
}

// Each block has its own shared memory, so another block's accesses are not to this one's cells.
function accessesTo(array, index) {
    const all = array.cells.get(index) ?? [];
    return array.space === "shared" ? all.filter((access) => access.block === choice.block) : all;
}

function isInPhaseAndLine(access) {
    return ["phase", "line", "turn"].every((part) => choice[part] === null || access[part] === choice[part]);
}

function isByChosenThreads(access) {
    if (access.block !== choice.block) return false;
    if (choice.thread !== null) return access.thread === choice.thread;
    return choice.warp === null || Math.floor(access.thread / WARP_SIZE) === choice.warp;
}

const isChosen = (access) => isByChosenThreads(access) && isInPhaseAndLine(access);

function isUnwritten(array, index) {
    if (index < 0 || index >= array.count) return false;
    if (array.space === "shared")
        return choice.block.isWhole && accessesTo(array, index).every((access) => access.verb === LOADS);
    const start = index * array.cellBytes;
    return (array.unwritten ?? []).some(([from, to]) => from <= start && start + array.cellBytes <= to);
}

function cellName(array, index) {
    const inside = index >= 0 && index < array.count;
    const place =
        array.isMatrix && inside ? ` (row ${Math.floor(index / array.width)}, column ${index % array.width})` : "";
    return `${array.name}[${index}]${place}`;
}

// The lane that gets this cell of a row of ldmatrix's.
function laneHolding(access, index) {
    const element = Math.floor((index * access.array.cellBytes - access.offset) / 2);
    const row = access.thread % 8;
    return access.matrix === TRANSPOSED_ROW ? 4 * element + (row >> 1) : 4 * row + (element >> 1);
}

// ---- Values

function numberAt(view, at, kind, bytes) {
    if (kind === "f") return bytes === 8 ? view.getFloat64(at, true) : view.getFloat32(at, true);
    if (kind === "b") return new Float32Array(new Uint32Array([view.getUint16(at, true) << 16]).buffer)[0];
    if (kind === "h") {
        const bits = view.getUint16(at, true);
        const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
        const size =
            exponent === 31
                ? fraction
                    ? Number.NaN
                    : Infinity
                : exponent
                  ? (1024 + fraction) * 2 ** (exponent - 25)
                  : fraction * 2 ** -24;
        return bits >> 15 ? -size : size;
    }
    return view[`get${bytes === 8 ? "Big" : ""}${kind === "i" ? "Int" : "Uint"}${8 * bytes}`](at, true);
}

// Null if any of its bytes is not known, or if its type is not one of numbers.
function valueText(array, bytes, digits) {
    if (!array.number || array.numberBytes > 8 || bytes.includes(null)) return null;
    const view = new DataView(Uint8Array.from(bytes).buffer);
    const parts = [];
    for (let at = 0; at < bytes.length; at += array.numberBytes) {
        const number = numberAt(view, at, array.number, array.numberBytes);
        parts.push(
            "iu".includes(array.number) || (Number.isInteger(number) && Math.abs(number) < 1e7)
                ? String(number)
                : String(Number(number.toPrecision(digits))),
        );
    }
    return parts.length > 1 ? `(${parts.join(", ")})` : parts[0];
}

function overlay(bytes, access, index, fillsOnlyGaps) {
    for (let i = 0; i < bytes.length; i++) {
        const at = index * bytes.length + i - access.offset;
        if (at < 0 || at >= access.bytes || (fillsOnlyGaps && bytes[i] !== null)) continue;
        bytes[i] = access.value ? Number.parseInt(access.value.slice(2 * at, 2 * at + 2), 16) : null;
    }
    return bytes;
}

const unknownBytes = (array) => new Array(array.cellBytes).fill(null);

const valueMoved = (access, index) =>
    valueText(access.array, overlay(unknownBytes(access.array), access, index, false), 7);

// What the cell holds when the chosen phase ends.
function valueHeld(array, index, digits) {
    const bytes = unknownBytes(array);
    let isChanged = false;
    for (const access of accessesTo(array, index)) {
        if (choice.phase !== null && access.block !== choice.block) continue;
        const hasHappened = choice.phase === null || access.phase <= choice.phase;
        if (access.verb === LOADS ? hasHappened || !isChanged : hasHappened)
            overlay(bytes, access, index, access.verb === LOADS);
        isChanged ||= access.verb !== LOADS;
    }
    return valueText(array, bytes, digits);
}
