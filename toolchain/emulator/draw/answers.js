// Says in words what the reader has chosen.
const MOST_LISTED = 6;
const VERBS = ["reads", "writes", "atomically updates"];

function list(items, describe) {
    const more = items.length - MOST_LISTED;
    return element(
        "ul",
        {},
        items.slice(0, MOST_LISTED).map((item) => element("li", {}, describe(item))),
        more > 0 && element("li", {}, `and ${withCommas(more)} more`),
    );
}

function threadButton(block, thread) {
    const text = `thread ${withCommas(thread)}${choice.launch.blocks.length > 1 ? ` of block ${withCommas(block.number)}` : ""}`;
    return button(null, text, null, {block, thread, warp: null});
}

function when(access) {
    const phase = access.phase ? `, after barrier ${access.phase}` : ", before the first barrier";
    return `line ${lineNumber(access.line)}${access.block.barriers.length && access.phase !== choice.phase ? phase : ""}`;
}

function aboutCell({array, index}) {
    const all = accessesTo(array, index).filter((access) => choice.phase === null || access.phase <= choice.phase);
    const writes = all.filter((access) => access.verb !== LOADS);
    const value = valueHeld(array, index, 7);
    const isOutside = all.some((access) => access.isOutside);
    const isKnown = isUnwritten(array, index) || !choice.launch.omissions;
    const unwritten =
        choice.phase !== null ? " Nobody has written it yet in this launch." : " Nobody writes it in this launch.";
    const describe = (access) => {
        const moved = valueMoved(access, index);
        const words =
            moved === null
                ? `${VERBS[access.verb]} it`
                : access.verb > STORES
                  ? `${VERBS[access.verb]} it to ${moved}`
                  : `${VERBS[access.verb]} ${moved}`;
        return [threadButton(access.block, access.thread), ` ${words}, on ${when(access)}`];
    };
    return [
        element(
            "p",
            {},
            element("b", {}, cellName(array, index)),
            isOutside
                ? ` is outside the array, which has ${counted(array.count, "cell")}.`
                : value === null
                  ? "."
                  : ` holds ${value}.`,
            !writes.length && !isOutside && (isKnown ? unwritten : " No access that is drawn writes it."),
        ),
        list([...writes.reverse(), ...all.filter((access) => access.verb === LOADS)], describe),
    ];
}

function aboutThread(thread) {
    const {launch, block} = choice;
    const accesses = block.accesses.filter(isChosen);
    const guard = block.idle.get(thread);
    const nothing = guard
        ? ` It touches no memory: the test on line ${lineNumber(guard)} sends it home.`
        : block.idle.has(thread)
          ? " It touches no memory."
          : block.isWhole
            ? " It touches nothing here."
            : " Nothing of it is drawn here.";
    const describe = (access) => {
        const cells = access.last > access.first ? ` to [${access.last}]` : "";
        const value = cells ? null : valueMoved(access, access.first);
        return [
            `${when(access)}: ${VERBS[access.verb]} `,
            button(null, `${access.array.name}[${access.first}]${cells}`, null, {
                cell: {array: access.array, index: access.first},
            }),
            access.isOutside ? ", outside the array" : value !== null && ` = ${value}`,
        ];
    };
    return [
        element(
            "p",
            {},
            element("b", {}, `Thread ${withCommas(thread)}`),
            ` has threadIdx ${indexText(thread, launch.block)} and blockIdx ${indexText(block.number, launch.grid)}. It is lane ${thread % WARP_SIZE} of warp ${Math.floor(thread / WARP_SIZE)}.`,
            !accesses.length && nothing,
        ),
        list(accesses, describe),
    ];
}

function aboutGroup() {
    const {launch, block, warp} = choice;
    const accesses = block.accesses.filter(isChosen);
    const parts = launch.arrays
        .flatMap((array) =>
            ["reads", "writes"].map((verb) => {
                const cells = new Set();
                for (const access of accesses)
                    if (access.array === array && access.verb !== (verb === "reads" ? STORES : LOADS))
                        for (let index = access.first; index <= access.last; index++) cells.add(index);
                return cells.size && `${verb} ${counted(cells.size, "cell")} of ${array.name}`;
            }),
        )
        .filter(Boolean);
    const who = `${warp === null ? "Block" : `Warp ${warp} of block`} ${withCommas(block.number)}`;
    const threads = new Set(accesses.map((access) => access.thread)).size;
    const idle =
        warp === null && block.idle.size
            ? ` A guard sends ${counted(block.idle.size, "thread")} home, with no access.`
            : "";
    const place = `${choice.line === null ? "" : ` on line ${lineNumber(choice.line)}`}${choice.phase === null ? "" : " in this phase"}`;
    return [
        element(
            "p",
            {},
            element("b", {}, who),
            `${place} ${parts.length ? `${parts.join(", ")}, with ${counted(threads, "thread")}` : "touches no memory"}.${idle}`,
        ),
        accesses.some((access) => access.matrix) &&
            choice.line !== null &&
            element("p", {}, "The number in each cell is the lane whose registers hold it."),
        element("p", {class: "note"}, "Choose a thread, a warp, a cell or a shaded line."),
    ];
}

function answer() {
    const parts = [choice.cell && aboutCell(choice.cell), choice.thread !== null && aboutThread(choice.thread)];
    return element("div", {id: "answer", "aria-live": "polite"}, parts.some(Boolean) ? parts : aboutGroup());
}
