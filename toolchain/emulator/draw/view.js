// Lays the page out, and draws it again whenever the reader chooses something.
const main = document.querySelector("main");

function figuresOf(line) {
    return [...document.querySelectorAll("template")].find(
        (each) => Number(each.dataset.launch) === choice.launch.number && each.dataset.line === line,
    );
}

function sourcePanel() {
    const {launch, block} = choice;
    const byLine = new Map();
    for (const access of block?.accesses ?? []) {
        if (!byLine.has(access.line)) byLine.set(access.line, []);
        if (isByChosenThreads(access) && (choice.phase === null || access.phase === choice.phase))
            byLine.get(access.line).push(access);
    }
    const row = (file, [number, text], before) => {
        const line = `${file}:${number}`;
        const canBeChosen = byLine.has(line) || figuresOf(line);
        const endsPhase = choice.phase !== null && block.barriers[choice.phase] === line;
        const classes = [
            "line",
            before ? "" : "first",
            choice.finding?.line === line ? "alarm" : "",
            endsPhase ? "barrier" : "",
        ];
        const attributes = canBeChosen
            ? {
                  type: "button",
                  id: `line-${line}`,
                  "aria-pressed": String(choice.line === line),
                  onclick: () => chooseLine(choice.line === line ? null : line),
              }
            : {};
        return element(
            canBeChosen ? "button" : "div",
            {class: classes.join(" "), ...attributes},
            element("span", {class: classOf(byLine.get(line) ?? [])}, number),
            element("code", {}, text),
        );
    };
    return element(
        "div",
        {id: "source"},
        launch.source.map(({file, lines}, part) => [
            (part === 0 || launch.source[part - 1].file !== file) && element("h3", {}, file),
            lines.map((line, i) => row(file, line, lines[i - 1])),
        ]),
    );
}

// All the turns of an ldmatrix cover its tile, and only one shows its pattern.
function chooseLine(line) {
    const first = choice.block.accesses.find((access) => access.line === line);
    const isAbsent =
        first && !choice.block.accesses.some((access) => access.line === line && access.phase === choice.phase);
    const warp =
        first?.matrix && choice.thread === null ? (choice.warp ?? Math.floor(first.thread / WARP_SIZE)) : choice.warp;
    choose({
        line,
        warp,
        turn: first?.matrix ? 0 : null,
        phase: first?.matrix || isAbsent ? null : choice.phase,
        cell: null,
    });
}

function turnStepper() {
    const {turn} = choice;
    const last = choice.block.accesses.reduce(
        (most, access) => Math.max(most, access.line === choice.line ? access.turn : 0),
        0,
    );
    return (
        last > 0 &&
        element(
            "span",
            {},
            `Line ${lineNumber(choice.line)} runs up to ${withCommas(last + 1)} times `,
            button("earlier-turn", "◀", null, {turn: turn ? turn - 1 : null, phase: null}),
            button("later-turn", "▶", null, {turn: turn === null ? 0 : turn < last ? turn + 1 : null, phase: null}),
            element("b", {id: "turn"}, turn === null ? " all turns" : ` turn ${turn + 1}`),
        )
    );
}

function lineFigures() {
    const figures = choice.line !== null && figuresOf(choice.line)?.content.cloneNode(true);
    if (figures && choice.thread !== null)
        for (const box of figures.querySelectorAll("[class*=lane-]")) {
            box.classList.replace("chosen", "lane");
            if (box.classList.contains(`lane-${choice.thread % WARP_SIZE}`)) box.classList.add("chosen");
        }
    return (
        figures &&
        element("section", {id: "figures"}, element("h3", {}, `Line ${lineNumber(choice.line)}, for one warp`), figures)
    );
}

function dropDown(id, label, items, current, textOf, pick) {
    const options = items.map((item, i) => element("option", {value: i, selected: item === current}, textOf(item)));
    return element(
        "label",
        {},
        `${label} `,
        element("select", {id, onchange: (event) => pick(items[event.target.value])}, options),
    );
}

function blockChooser() {
    const {launch} = choice;
    const textOf = (block) => indexText(block.number, launch.grid);
    const changesFor = (block) => ({block, thread: null, warp: null, cell: null});
    if (launch.blocks.length > 16)
        return dropDown("block", "Block", launch.blocks, choice.block, textOf, (block) => choose(changesFor(block)));
    return element(
        "span",
        {},
        "Block ",
        launch.blocks.map((block) =>
            button(`block-${block.number}`, textOf(block), block === choice.block, changesFor(block)),
        ),
    );
}

function phaseStepper() {
    const {phase, block} = choice;
    if (!block.lastPhase) return null;
    const text = phase === null ? "all phases" : `${phase ? `after barrier ${phase}` : "before the first barrier"}`;
    return element(
        "span",
        {},
        "Step through the barriers ",
        button("earlier", "◀ back", null, {phase: phase ? phase - 1 : null, line: null}),
        button("later", "next ▶", null, {
            phase: phase === null ? 0 : phase < block.lastPhase ? phase + 1 : null,
            line: null,
        }),
        element("b", {id: "phase"}, ` ${text}`),
    );
}

function legend() {
    const entries = [
        ["read", "read"],
        ["written", "written"],
        ["both", "both"],
        ["written faint", "by others"],
        ["unwritten", "never written, or sent home"],
    ];
    return element(
        "div",
        {class: "controls note"},
        entries.map(([classes, text]) => element("span", {}, element("span", {class: `box ${classes}`}), ` ${text}`)),
        element(
            "span",
            {},
            "Cells show ",
            ["values", "threads"].map((numbers) =>
                button(`show-${numbers}`, numbers, choice.numbers === numbers, {numbers}),
            ),
        ),
    );
}

function findingsPanel() {
    return data.findings.map((finding, i) => {
        const [first, ...rest] = finding.text.split("\n");
        const isOpen = finding === choice.finding || (!choice.finding && i === 0);
        return element(
            "div",
            {class: "finding"},
            element("b", {}, first),
            " ",
            finding.launch > 0 && button(`finding-${i}`, "Show it", null, changesFor(finding)),
            isOpen && element("p", {}, rest[0], element("br", {}), rest.slice(1).join(" ")),
        );
    });
}

function heading() {
    const {launch} = choice;
    const title = (each) => `${each.number}. ${each.step ? `${each.step}, ` : ""}${each.title}`;
    const leftOut = data.launchCount - data.launches.length;
    return [
        element("h1", {}, launch.title),
        data.launches.length > 1 &&
            dropDown("launch", "Launch", data.launches, launch, title, (each) => choose(startOf(each))),
        (launch.omissions || leftOut > 0) &&
            element(
                "p",
                {id: "omissions", class: "note"},
                launch.omissions,
                leftOut > 0 &&
                    ` Of the program's ${withCommas(data.launchCount)} launches, ${withCommas(leftOut)} are left out.`,
            ),
    ];
}

function showLitLine() {
    const source = document.getElementById("source");
    const lit = [...source.querySelectorAll(".line:has(> .read, > .written, > .both), .line.alarm")];
    const isSeen = (line) =>
        line.offsetTop >= source.scrollTop &&
        line.offsetTop + line.offsetHeight <= source.scrollTop + source.clientHeight;
    if (choice.line === null && lit.length && !lit.some(isSeen))
        source.scrollTop = lit[0].offsetTop - source.clientHeight / 2;
}

function render() {
    if (!choice.launch) return main.replaceChildren(element("h1", {}, "No kernel ran"), ...findingsPanel());
    const drawn = choice.block && [
        element("div", {class: "controls"}, blockChooser(), phaseStepper(), turnStepper()),
        element(
            "section",
            {},
            element(
                "header",
                {},
                element("h3", {}, "threads"),
                element("span", {class: "note"}, `of block ${withCommas(choice.block.number)}`),
            ),
            threadGrid(),
        ),
        lineFigures(),
        legend(),
        element(
            "div",
            {id: "arrays"},
            [true, false].map((isShared) =>
                choice.launch.arrays.map((array, i) => (array.space === "shared") === isShared && arrayPanel(array, i)),
            ),
        ),
    ];
    const focused = document.activeElement?.id;
    const scrolled = [...main.querySelectorAll(".scroller, #source")].map((each) => [
        each.id,
        each.scrollLeft,
        each.scrollTop,
    ]);
    main.replaceChildren(
        element(
            "div",
            {},
            heading(),
            findingsPanel(),
            element(
                "div",
                {id: "columns"},
                element("div", {id: "side"}, sourcePanel(), choice.block && answer()),
                element("div", {id: "picture"}, drawn),
            ),
        ),
    );
    for (const [id, left, top] of scrolled) document.getElementById(id)?.scrollTo(left, top);
    if (focused) document.getElementById(focused)?.focus({preventScroll: true});
    showLitLine();
}

function choose(changes) {
    Object.assign(choice, changes);
    if (choice.line === null) choice.turn = null;
    if (choice.block && choice.phase > choice.block.lastPhase) choice.phase = null;
    render();
}

function startOf(launch) {
    prepare(launch);
    return {
        launch,
        block: launch.blocks[0] ?? null,
        warp: null,
        thread: null,
        phase: null,
        line: null,
        cell: null,
        finding: null,
    };
}

// A wrong result names no thread, so it gets the last that wrote its cell.
function changesFor(finding) {
    const launch = data.launches.find((each) => each.number === finding.launch);
    const changes = {...startOf(launch), finding};
    const array = launch.arrays[finding.array];
    if (array) finding.cell = changes.cell = {array, index: Math.floor(finding.offset / array.cellBytes)};
    const writer = array?.cells.get(changes.cell.index)?.findLast((access) => access.verb !== LOADS);
    if (finding.threads[0][0] < 0 && writer) finding.threads[0] = [writer.block.number, writer.thread];
    const block = launch.blocks.find((each) => each.number === finding.threads[0][0]);
    return block ? {...changes, block, thread: finding.threads[0][1]} : changes;
}

const shown = data.findings.filter((finding) => finding.launch > 0);
const firstFinding = shown.find((finding) => !finding.text.includes(": note: ")) ?? shown[0];
choose(firstFinding ? changesFor(firstFinding) : data.launches.length ? startOf(data.launches[0]) : {});
for (const box of main.querySelectorAll(".array .chosen")) box.parentNode.parentNode.scrollLeft = box.offsetLeft - 150;
