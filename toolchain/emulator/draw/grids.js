// Draws the threads of a block, and the cells of the arrays.
const MOST_ROWS = 66;
const MOST_COLUMNS = 72;
const MOST_ROWS_OF_A_LIST = 10;
const LETTER_WIDTH = 5.4;

// Children that are strings become text, and so nothing of the user's is ever markup.
function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
        if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
        else if (value !== false && value !== null) made.setAttribute(name, value);
    }
    made.append(...children.flat(Infinity).filter((child) => child || child === 0));
    return made;
}

function button(id, text, isPressed, changes) {
    return element(
        "button",
        {
            type: "button",
            id,
            "aria-pressed": isPressed === null ? null : String(isPressed),
            onclick: () => choose(changes),
        },
        text,
    );
}

function classOf(accesses) {
    const reads = accesses.some((access) => access.verb !== STORES);
    const writes = accesses.some((access) => access.verb !== LOADS);
    return reads && writes ? "both" : writes ? "written" : reads ? "read" : "";
}

// A click or an arrow key gives `pick` the number of a box.
function grid(id, label, style, width, current, pick, boxes) {
    const steps = {ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width, Enter: 0};
    const onclick = (event) => event.target.dataset.index && pick(Number(event.target.dataset.index));
    const onkeydown = (event) => {
        if (!(event.key in steps) || event.target !== event.currentTarget) return;
        event.preventDefault();
        pick(
            current === null
                ? Number(event.currentTarget.querySelector("[data-index]").dataset.index)
                : current + steps[event.key],
        );
    };
    const attributes = {
        id,
        class: "grid",
        style,
        tabindex: 0,
        role: "group",
        "aria-label": `${label}. Use the arrow keys`,
        onclick,
        onkeydown,
    };
    return element("div", {class: "scroller", id: `${id}-scroller`}, element("div", attributes, boxes));
}

function threadGrid() {
    const {launch, block} = choice;
    const count = volume(launch.block);
    const width =
        launch.block[0] < count && launch.block[0] <= WARP_SIZE && WARP_SIZE % launch.block[0] === 0
            ? launch.block[0]
            : Math.min(count, WARP_SIZE);
    const source = choice.cell ? accessesTo(choice.cell.array, choice.cell.index) : [];
    const touching = source.filter(
        (access) => access.block === block && (choice.phase === null || access.phase === choice.phase),
    );
    const active = new Set(block.accesses.filter(isInPhaseAndLine).map((access) => access.thread));
    const boxes = [];
    for (let thread = 0; thread < count; thread++) {
        const warp = Math.floor(thread / WARP_SIZE);
        if (thread % width === 0)
            boxes.push(
                thread % WARP_SIZE
                    ? element("span", {})
                    : button(`warp-${warp}`, `warp ${warp}`, choice.warp === warp, {
                          warp: choice.warp === warp ? null : warp,
                          thread: null,
                          cell: null,
                      }),
            );
        const classes = [
            "box",
            block.idle.has(thread) ? "unwritten" : active.has(thread) ? "active" : "resting",
            classOf(touching.filter((access) => access.thread === thread)),
            choice.thread === thread || choice.warp === warp ? "chosen" : "",
            choice.finding?.threads.some(([b, t]) => b === block.number && t === thread) ? "alarm" : "",
        ];
        boxes.push(
            element(
                "span",
                {class: classes.join(" "), "data-index": thread, title: `thread ${indexText(thread, launch.block)}`},
                thread,
            ),
        );
    }
    const pick = (thread) =>
        thread >= 0 &&
        thread < count &&
        choose({thread: thread === choice.thread ? null : thread, warp: null, cell: null});
    const style = `grid-template-columns: max-content repeat(${width}, var(--side)); --side: ${count > 100 ? 22 : 26}px`;
    return grid("threads", "Threads", style, width, choice.thread, pick, boxes);
}

// ---- Arrays

// All of them if they are few. Otherwise the first of `wanted`, with their neighbours. A null is a gap.
function shownAlong(length, wanted, most, few) {
    const shown = new Set(length <= few ? Array(length).keys() : []);
    const limit = Math.max(shown.size + 8, most);
    for (const item of wanted) if (shown.size < limit) shown.add(item);
    for (const item of [0, ...[...shown].flatMap((each) => [each - 1, each + 1])])
        if (item >= 0 && item < length && shown.size < limit) shown.add(item);
    const inOrder = [...shown].sort((a, b) => a - b);
    const withGaps = inOrder.flatMap((item, i) => (i > 0 && item !== inOrder[i - 1] + 1 ? [null, item] : [item]));
    return inOrder.at(-1) < length - 1 ? [...withGaps, null] : withGaps;
}

// The cells that matter most come first.
function cellsToShow(array) {
    const own = choice.block.accesses.filter((access) => access.array === array);
    const cells = new Set(choice.cell?.array === array ? [choice.cell.index] : []);
    const chosen = own.filter(isChosen);
    for (const access of choice.turn !== null && chosen.length ? chosen : [...chosen, ...own])
        for (let index = access.first; index <= access.last; index++) cells.add(index);
    for (const [from] of (array.unwritten ?? []).slice(0, 2)) cells.add(Math.floor(from / array.cellBytes));
    return [...cells];
}

// As much of it as fits: 12,345 becomes 12k, and 0.4567 becomes .46.
function shortValue(array, index, letters) {
    for (const digits of [4, 3, 2, 1]) {
        const text = valueHeld(array, index, digits) ?? "";
        const compact = Number(text).toLocaleString("en", {notation: "compact", maximumSignificantDigits: digits});
        const fitting = [text.replace(/^(-?)0\./, "$1."), compact].find(
            (each) => each.length <= letters && each !== "NaN",
        );
        if (fitting !== undefined || text === "NaN") return fitting ?? text;
    }
    return "…";
}

function numberIn(array, index, chosen, letters) {
    const moved = choice.line !== null && chosen.find((access) => access.matrix);
    if (moved) return laneHolding(moved, index);
    if (choice.numbers === "values") return letters > 2 ? shortValue(array, index, letters) : "";
    const writes = chosen.filter((access) => access.verb !== LOADS);
    const threads = new Set((writes.length ? writes : chosen).map((access) => access.thread));
    return threads.size > 1 ? "+" : ([...threads][0] ?? "");
}

function cellBox(array, index, side) {
    const all = accessesTo(array, index);
    if (!all.length && (index < 0 || index >= array.count)) return element("span", {});
    const chosen = all.filter(isChosen);
    const others = classOf(all.filter((access) => array.space !== "shared" || isInPhaseAndLine(access)));
    const isFound = choice.finding?.cell?.array === array && choice.finding.cell.index === index;
    const classes = [
        "box",
        classOf(chosen) || (isUnwritten(array, index) ? "unwritten" : others && `${others} faint`),
        choice.cell?.array === array && choice.cell.index === index ? "chosen" : "",
        isFound || all.some((access) => access.isOutside) ? "alarm" : "",
    ];
    const letters = Math.floor(side / LETTER_WIDTH);
    const text = letters > 1 ? String(numberIn(array, index, chosen, letters)) : "";
    return element(
        "span",
        {class: classes.join(" "), "data-index": index, title: cellName(array, index)},
        text.length <= letters && text,
    );
}

// A large matrix in global memory is small, so that the picture stays on one screen.
function sideFor(array, rows, columns) {
    const room = Math.max(main.clientWidth > 960 ? main.clientWidth - 500 : main.clientWidth - 60, 200);
    const isTile =
        array.space === "shared" ||
        choice.cell?.array === array ||
        !choice.launch.arrays.some((each) => each.space === "shared");
    const fitsHalf = Math.floor(room / 2 / (columns + 2)) - 1;
    if ((rows <= MOST_ROWS_OF_A_LIST + 2 || (rows <= 20 && !array.isMatrix)) && columns <= 34)
        return Math.max(22, Math.min(38, Math.floor(room / (columns + 1)) - 1));
    if (rows <= 18 && columns <= 18) return Math.max(20, Math.min(26, fitsHalf));
    if (array.space === "shared" && columns > 40) return Math.max(6, Math.floor(room / (columns + 2)) - 1);
    return Math.max(3, isTile ? Math.min(12, fitsHalf) : Math.min(7, Math.floor(room / 3 / (columns + 8)) - 1));
}

function cellGrid(array, id) {
    const {width} = array;
    const wanted = cellsToShow(array);
    const rows = shownAlong(
        Math.ceil(array.count / width),
        wanted.map((index) => Math.floor(index / width)),
        array.isMatrix ? MOST_ROWS : MOST_ROWS / 2,
        array.isMatrix ? MOST_ROWS : MOST_ROWS_OF_A_LIST,
    );
    const columns = shownAlong(
        Math.min(width, array.count),
        wanted.map((index) => ((index % width) + width) % width),
        MOST_COLUMNS,
        MOST_COLUMNS,
    );
    const side = array.side ?? sideFor(array, rows.length, columns.length);
    array.shownSide = side;
    const label = (text) => element("span", {class: "ruler"}, text);
    // A label that follows a gap is always given, and the others as often as they fit.
    const labelFor = (items, i, room, text) =>
        label(
            items[i] === null
                ? "⋯"
                : items[i - 1] === null || items[i] % 2 ** Math.ceil(Math.log2(Math.max(1, room / side))) === 0
                  ? text
                  : "",
        );
    const boxes = [
        label(""),
        columns.map((column, i) => labelFor(columns, i, 6 * String(columns.at(-2)).length + 3, column)),
    ];
    rows.forEach((row, i) => {
        boxes.push(labelFor(rows, i, 11, array.isMatrix ? row : row * width));
        boxes.push(
            columns.map((column) =>
                row === null || column === null ? label("") : cellBox(array, row * width + column, side),
            ),
        );
    });
    const style = `grid-template-columns: max-content repeat(${columns.length}, var(--side)); --side: ${side}px; gap: ${side < 5 ? 0 : 1}px`;
    const current = choice.cell?.array === array ? choice.cell.index : null;
    const pick = (index) =>
        (array.cells.has(index) || (index >= 0 && index < array.count)) &&
        choose({cell: index === current ? null : {array, index}});
    return grid(id, `Cells of ${array.name}`, style, width, current, pick, boxes);
}

function coverage(array) {
    if (!array.unwritten)
        return array.cells.size ? null : element("p", {class: "note"}, "No block that is drawn touches it.");
    const cells = array.unwritten.reduce(
        (sum, [from, to]) => sum + Math.max(0, Math.floor(to / array.cellBytes) - Math.ceil(from / array.cellBytes)),
        0,
    );
    if (!array.unwritten.length) return element("p", {class: "note"}, "The launch writes every cell.");
    if (!cells) return element("p", {class: "note"}, "The launch writes only a part of some cells.");
    const first = Math.ceil(array.unwritten[0][0] / array.cellBytes);
    return element(
        "p",
        {class: "note"},
        element("b", {}, `${counted(cells, "cell")} not written`),
        " by this launch, from ",
        button(null, `[${first}]`, null, {cell: {array, index: first}}),
    );
}

// Memory that the kernel casts has no type that we know, so the reader says what it holds.
function typeChooser(array, id) {
    const kinds = {
        "": "unknown",
        i: "int",
        u: "unsigned",
        ...(array.cellBytes === 2 ? {h: "half", b: "bfloat16"} : array.cellBytes > 2 ? {f: "real"} : {}),
    };
    const onchange = (event) => {
        array.number = event.target.value;
        choose({});
    };
    const options = Object.entries(kinds).map(([value, name]) =>
        element("option", {value, selected: value === array.number}, name),
    );
    return (
        [1, 2, 4, 8].includes(array.cellBytes) &&
        element("label", {}, "holds ", element("select", {id: `${id}-type`, onchange}, options))
    );
}

function arrayPanel(array, number) {
    const id = `array-${number}`;
    const onchange = (event) => {
        array.width = Math.max(1, Math.floor(Number(event.target.value)) || array.width);
        array.isMatrix = array.count % array.width === 0;
        choose({});
    };
    const size = array.isMatrix
        ? `${withCommas(array.count / array.width)} × ${withCommas(array.width)}`
        : counted(array.count, "cell");
    const facts = `${size} in ${array.space} memory`;
    const width = element(
        "label",
        {},
        "row of ",
        element("input", {id: `${id}-width`, type: "number", min: 1, value: array.width, onchange}),
    );
    const zoom = (text, factor) => {
        const onclick = () => {
            array.side = Math.max(3, Math.min(64, Math.round(array.shownSide * factor)));
            choose({});
        };
        return element(
            "button",
            {type: "button", id: `${id}-${text}`, "aria-label": `${text} cells`, onclick},
            factor > 1 ? "+" : "−",
        );
    };
    return element(
        "section",
        {class: "array", "data-array": array.name},
        element(
            "header",
            {},
            element("h3", {}, array.name),
            element("span", {class: "note"}, facts),
            element(
                "span",
                {class: "note"},
                zoom("smaller", 1 / 1.7),
                zoom("larger", 1.7),
                " ",
                width,
                " ",
                !array.isTyped && typeChooser(array, id),
            ),
        ),
        (array.cells.size > 0 || choice.cell?.array === array) && cellGrid(array, id),
        coverage(array),
    );
}
