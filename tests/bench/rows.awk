# An example's --bench --json as the rows of a table.
function field(key,    found) {
    if (!match($0, "\"" key "\": (\"[^\"]*\"|[^,}]*)")) return ""
    found = substr($0, RSTART + length(key) + 4, RLENGTH - length(key) - 4)
    gsub(/"/, "", found)
    return found
}

function cell(key, format, scale) {
    return field(key) == "" ? "" : sprintf(format, field(key) * scale)
}

BEGIN { layout = "  %-14s%-8s%12s%8s%10s%16s%12s\n" }
/"example":/ { printf layout, "kernel", "result", "time (us)", "spread", "speed-up", "rate", "of ceiling" }
/"bound":/ { bound = field("bound") }
/"kernel":/ {
    if (/"size":/ && !in_section++) print "  the whole job, with its copies:"
    printf layout, field("kernel"), field("status"), cell("median_us", "%.1f", 1), cell("spread", "%.1f%%", 100),
        cell("speedup", "%.2fx", 1), cell("gb_per_s", "%.0f GB/s", 1) cell("gflop_per_s", "%.0f GFLOP/s", 1),
        cell("share_of_ceiling", "%.1f%%", 100)
}
END { if (bound != "") print "  " bound }
