# shellcheck shell=bash disable=SC2154 # harness.sh and sums.sh set the variables
# Exports and rosters are taken as they come, and the marks go back. Most answers here are the
# starter, which is found like any other and needs no compiler.

# shellcheck source=tests/grading/sums.sh
. "$tests/grading/sums.sh"

start() {
    needs python3
    sum_task '[result]' 'points = 10' 'tolerance = 0.01' 'trial = n=500'
    cp task/starter.cu sum.cu
}

# pack ARCHIVE NAME=FILE...
pack() {
    python3 -c 'import sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED) as archive:
    for name, _, path in (pair.rpartition("=") for pair in sys.argv[2:]):
        archive.writestr(name, open(path, "rb").read())' "$@"
}

# Each row's name, id, status and lateness.
rows() {
    python3 -c 'import csv
print(*("/".join(row[key] for key in ("student", "id", "status", "late")) for row in csv.DictReader(open("marks.csv", encoding="utf-8"))), sep="|")'
}

mark() { expect 1 grade --assignment task --csv marks.csv --class "$@"; }

test_canvas_from_its_zip_and_back() {
    start
    echo "$blocks" >blocks.cuh
    printf '%s\n' '#include "blocks.cuh"' "$head { $in_two }" >right.cu
    pack inner.zip week/sum.cu=sum.cu __MACOSX/week/._sum.cu=right.cu
    pack export.zip onestudent_11_901_blocks-1.cuh=blocks.cuh twostudent_LATE_12_903_hw_1_2_.zip=inner.zip onestudent_11_902_sum-2.cu=right.cu \
        threestudent_13_text.html=sum.cu fourstudént_14_904_sum.cu.txt=sum.cu index.html=sum.cu
    printf '%s\n' 'Student,ID,SIS User ID,SIS Login ID,Section,Quiz (6),A sum (7)' ',,,,,,Manual Posting' '    Points Possible,,,,,5.00,20.00' \
        '"One, Student",11,,s1,A,,' '"Two, Student",12,,s2,A,,' '"Three, Student",13,,s3,A,,' '"Five, Student",15,,s5,A,,' >roster.csv
    mark export.zip --roster roster.csv --canvas canvas.csv --feedback pages
    equal "$(rows)" 'One, Student/11/passed/no|Two, Student/12/untouched/yes|Three, Student/13/missing/no|fourstudént/14/untouched/no|Five, Student/15/missing/no'
    prints 'unused: export.zip/threestudent_13_text.html'
    prints "no student's: export.zip/index.html"
    prints 'Not on the roster: fourstudént_14'
    equal "$(head -n 4 canvas.csv | tr '\r\n' '|')" \
        'Student,ID,SIS User ID,SIS Login ID,Section,"A sum (7)"||    Points Possible,,,,,20.00||"One, Student","11",,,,20.00||"Two, Student","12",,,,0.00||'
    grep -q '10 of 10 points' pages/onestudent_11.html
    expect 1 grade --assignment task --class export.zip --student 12
    prints 'untouched'
    head -c 600 export.zip >cut.zip
    expect 2 grade --assignment task --class cut.zip
    says 'cannot read cut.zip'
}

test_moodle_in_each_layout_and_back() {
    start
    pack new.zip 'Same Name_21_assignsubmission_file/a/sum.cu=sum.cu' 'Same Name_21_assignsubmission_onlinetext/onlinetext.html=sum.cu' \
        'Same Name_22_assignsubmission_file/notes.pdf=sum.cu'
    pack old.zip 'wrapper/Same Name_21_assignsubmission_file_/sum.cu=sum.cu' 'wrapper/Same Name_22_assignsubmission_file_/notes.pdf=sum.cu'
    mkdir flat
    cp sum.cu 'flat/Same Name_21_assignsubmission_file_sum.cu'
    cp sum.cu 'flat/Same Name_22_assignsubmission_file_notes.pdf'
    printf '\xEF\xBB\xBF%s\n' 'Identifier,"Full name",Status,Grade,"Maximum grade","Last modified (grade)"' >worksheet.csv
    printf '%s\n' '"Participant 22","Same Name","Submitted for grading - 2 hours late",,100.00,-' \
        '"Participant 21","Same Name","Submitted for grading",,100.00,"Friday, 1 May 2026, 9:00 AM"' >>worksheet.csv
    for export in new.zip old.zip flat; do
        mark $export --roster worksheet.csv --moodle moodle.csv
        equal "$(rows)" 'Same Name/21/untouched/no|Same Name/22/missing/yes'
    done
    equal "$(sed -n 1p moodle.csv)" $'Identifier,Full name,Grade,Last modified (grade),Feedback comments\r'
    grep -q '^"Participant 21","Same Name",0.00,"Friday, 1 May 2026, 9:00 AM","A sum' moodle.csv
}

test_github_classroom_and_plain_names() {
    start
    mkdir -p clones/week-1-submissions/week-1-{one-x,two}/.git plain
    cp sum.cu clones/week-1-submissions/week-1-one-x/
    printf '%s\n' '"identifier","github_username","github_id","name"' '"s1","One-X","7",""' '"s3","","",""' >roster.csv
    mark clones --roster roster.csv
    equal "$(rows)" 'week-1-one-x/one-x/untouched/no|week-1-two/two/missing/no|s3//missing/no'
    cp sum.cu plain/cs_101_2026_a.cu
    cp sum.cu plain/cs_101_2026_b.cu
    mark plain
    equal "$(rows)" 'cs_101_2026_a.cu//untouched/no|cs_101_2026_b.cu//untouched/no'
    expect 2 grade --assignment task --class plain --moodle moodle.csv
    says 'no number from Moodle'
}

test_a_bad_archive_costs_only_its_student() {
    start
    head -c 70M /dev/zero >zeros
    pack huge.zip sum.cu=sum.cu zeros=zeros
    pack climbs.zip sum.cu=sum.cu ../../escaped.cu=sum.cu
    pack 1.zip sum.cu=sum.cu
    for depth in 2 3 4; do pack $depth.zip "$((depth - 1)).zip=$((depth - 1)).zip"; done
    tar -czf work.tgz sum.cu
    head -c 40 1.zip >cut.zip
    pack class.zip huge/a.zip=huge.zip climbs/a.zip=climbs.zip deep.zip=4.zip fine.zip=3.zip tarred/a.tgz=work.tgz cut/a.zip=cut.zip
    mark class.zip
    has_row huge 'missing.*up to 64 MB'
    has_row climbs 'missing.*escaped.cu leaves its folder'
    has_row deep.zip 'missing.*up to 3 deep'
    has_row cut 'missing.*cannot be unpacked'
    has_row fine.zip untouched
    has_row tarred untouched
}

test_rosters_as_spreadsheets_save_them() {
    start
    mkdir -p class/zoe_one class/0042
    local expected_rows='0042/42/missing/no|zoe_one/7/missing/no|Thrée, Student/1234/missing/no'
    roster_is_read() { mark class --roster roster.csv && equal "$(rows)" "$expected_rows"; }
    printf 'Name,ID\n"One, Zoe",7\nTwo,42\n"Thrée, Student",1234\n' | tee plain.csv >roster.csv && roster_is_read
    iconv -f UTF-8 -t WINDOWS-1252 plain.csv | tr '\n' '\r' >roster.csv && roster_is_read
    printf 'Name\tID\r\n"One, Zoe"\t7\r\nTwo\t42\r\nThrée, Student\t1234' | iconv -f UTF-8 -t UTF-16 >roster.csv && roster_is_read
    printf 'sep=;\nWeek 1;\n;\n student id ; NAME ;\n7,00;One, Zoe;\n="42";Two\n1.234;Thrée, Student\n1.234;Thrée, Student\n;\n' >roster.csv && roster_is_read
    refused() { expect 2 grade --assignment task --class class --roster roster.csv && says "$1"; }
    printf 'Name,ID\nOne,1.23E+11\n' >roster.csv && refused 'roster.csv:2: the spreadsheet has rounded'
    printf 'a,b\n1,2\n' >roster.csv && refused 'no heading'
    pack roster.csv sheet.xml=sum.cu && refused 'as CSV'
}

write_right_answer() { printf '%s\n' "$blocks" "$head { $in_two }" >right.cu; }

test_the_gradebook_keeps_what_it_has() {
    start
    mkdir class
    cp sum.cu class/one_1_91_sum.cu
    cp sum.cu class/four_4_94_sum.cu
    printf '%s\n' 'Student,ID,A sum (resit) (8),a Sum (7)' 'Points Possible,,5,10' One,1,,3 Two,2,,EX Three,3,,8 Four,4,,EX Five,5,4, Total,5,, >roster.csv
    mark class --roster roster.csv --canvas canvas.csv
    prints 'the gradebook keeps its 8'
    equal "$(cut -d, -f2,6 canvas.csv | tr -d '\r' | xargs)" 'ID,a Sum (7) ,10.00 1,0.00 5,0.00'
    sed -i 's/a Sum (7)/The sum (7)/' roster.csv
    mark class --roster roster.csv --canvas canvas.csv
    says 'no column for the title "A sum".*nearest is "The sum"'
    sed -i 's/The sum/A sum/; s/ (resit)//' roster.csv
    expect 2 grade --assignment task --class class --roster roster.csv
    says 'both "A sum \(8\)" and "A sum \(7\)"'
}

test_a_teams_mark_goes_to_its_members() {
    start
    write_right_answer
    pack teams.zip 'Team A_3_assignsubmission_file/sum.cu=right.cu' 'Team B_1_assignsubmission_file/sum.cu=sum.cu' \
        'Dissolved_4_assignsubmission_file/sum.cu=sum.cu'
    printf '%s\n' 'Identifier,Full name,Group,Grade' 'Participant 1,One,Team A,' 'Participant 2,Two,Team A,' 'Participant 3,Three,Team B,' \
        'Participant 4,Four,Team C,7' >worksheet.csv
    mark teams.zip --roster worksheet.csv --moodle moodle.csv
    prints 'Not on the roster: Dissolved'
    equal "$(sed 1d moodle.csv | cut -d, -f1,3 | xargs)" 'Participant 1,10.00 Participant 2,10.00 Participant 3,0.00'
    expect 2 grade --assignment task --class teams.zip --moodle moodle.csv
    says 'Team A is a team'
}

test_a_name_matches_however_its_accents_are_stored() {
    start
    mkdir -p class/$'Le\xCC\x82 An' class/$'\xE1\x84\x80\xE1\x85\xB5\xE1\x86\xB7'
    printf '%s\n' Name,ID 'Le An,1' 'LÊ AN,2' 김,3 >roster.csv
    mark class --roster roster.csv
    equal "$(rows | tr '|' '\n' | cut -d/ -f2 | xargs)" '2 3 1'
}

test_the_later_upload_is_marked() {
    start
    echo "$blocks" >blocks.cuh
    printf '%s\n' '#include "blocks.cuh"' "$head { $in_two }" >right.cu
    echo "$head { abort(); }" >wrong.cu
    pack export.zip a_1_9_sum.cu=wrong.cu a_1_8_blocks.cuh=wrong.cu a_1_11_sum-1.cu=right.cu a_1_10_blocks-1.cuh=blocks.cuh
    expect 0 grade --assignment task --class export.zip
    pack plain.zip b/sum.cu=wrong.cu 'b/sum (1).cu=right.cu' c/sum.cu=right.cu 'c/sum - Copy.cu.txt=wrong.cu'
    mark plain.zip
    equal "$(rows)" 'b//ambiguous/no|c//ambiguous/no'
}

test_no_report_replaces_an_input() {
    start
    pack export.zip one_1_91_sum.cu=sum.cu two_2_92_sum.cu=sum.cu
    mkdir -p class/one
    cp sum.cu class/one/
    printf '%s\n' Student,ID One,1 Two,2 >roster.csv
    ln -s roster.csv link.csv
    mark export.zip --junit marks.xml --gradescope marks.json
    local before
    before=$(cksum export.zip roster.csv task/* class/one/* marks.*)
    refused() { expect 2 grade --assignment task --class "${@:2}" && says "$1"; }
    refused 'handed in' export.zip --csv ./export.zip
    refused 'handed in' class --junit class/one/sum.cu
    refused 'the roster' export.zip --roster roster.csv --canvas link.csv
    refused 'what was set' class --csv task/assignment.ini
    for report in --csv=marks.csv --junit=marks.xml --gradescope=marks.json; do
        refused 'marks of a class' export.zip --student 1 $report
    done
    equal "$(cksum export.zip roster.csv task/* class/one/* marks.*)" "$before"
    for id in 1 2; do expect 1 grade --assignment task --class export.zip --student $id --csv one.csv --gradescope one.json; done
    for _ in first again; do expect 1 grade --assignment task --class class --csv class/marks.csv; done
}

test_slow_honest_answers_pass_and_hidden_trials_count() {
    start
    write_right_answer
    { echo '%%writefile sum.cu' && cat right.cu; } | student notebook/sum.cu passed
    { printf '#include "%s"\n' ../../common/book.h '..\book.h' /home/me/ladder/common/book.h && cat right.cu; } | student paths/sum.cu passed
    student idle/sum.cu passed <<<"__global__ void add(const float *x, float *total, int n) {
        if (blockIdx.x == 0 && threadIdx.x < n) atomicAdd(total, x[threadIdx.x]); }
        $head { cudaMemset(total, 0, 4); add<<<60000, 1024>>>(x, total, n); }"
    expect 0 grade --assignment task --class class --timeout 2
    rm -r class/{notebook,paths}
    echo 'trial = n=2000' >task/Hidden.ini.txt
    expect 1 grade --assignment task --class class
    prints 'with n=2000'
}
