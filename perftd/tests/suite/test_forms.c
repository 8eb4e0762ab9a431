#include "transcript.h"

#include "base/array.h"

#include <criterion/criterion.h>

TestSuite(forms, .timeout = 60);

static void expect_reading(const char *file, const char *expected) {
    const Transcript read = transcribe(file);
    cr_expect_str_eq(read.text, expected, "\n%s\nwas read as\n%s\nnot as\n%s", file, read.text, expected);
}

static void expect_all(const char *const *files, const char *expected) {
    for (; *files; files++)
        expect_reading(*files, expected);
}

#define ALL(expected, ...) expect_all((const char *const[]){__VA_ARGS__, NULL}, expected)
#define BOTH "S 1=20 2=400 3=8902 E 1=14 2=191"
#define DEEP "S 5=4865609 E 2=191"

Test(forms, labelled_counts) {
    ALL(BOTH, START " ;D1 20 ;D2 400 ;D3 8902\n" ENDING " ;D1 14 ;D2 191\n",
        START4 ";D1 20;D2 400;D3 8902;\n" ENDING "; d1 14; d2 191",
        START " D1 20 D2 400 D3 8,902\n" ENDING4 " D2=191, D1=14 # backwards",
        START " ;1 20 ;2 400 ;3 8902\n" ENDING4 " ;1 14 ;2 191",
        START " 1:20 2:400 3:8902\n" ENDING4 " 1:14 2:191",
        START4 " perft1 20; perft2 400; perft3 8902;\n" ENDING4 " perft1 14; perft2 191;",
        START4 " id t-1; perft 1 20;\n" START4 " id t-1; perft 2 400;\n" START4
               " id t-1; perft 3 8902;\n" ENDING4 " id t-2; perft 1 14;\n" ENDING4 " id t-2; perft 2 191;\n",
        "// two\n" START "; perft 1 = 20; perft 2 = 400; perft 3 = 8902 // start\n" ENDING
        "; perft(1) = 14; perft(2) = 191",
        START " ; depth 1 nodes 20 ; depth 2 nodes 400 ; depth=3, nodes=8902\n" ENDING
              " nodes 14 depth 1 nodes 191 depth 2",
        "\"" START " ;D1 20 ;D2 400 ;D3 8902\",,\n,,\n\"" ENDING " ;D1 14 ;D2 191\",,",
        "\"" START " \",\"D1 20\",\"D2 400\",\"D3 8902\"\n" ENDING " ,D1 14,D2 191,",
        "1. " START " bm d4; c0 \"D9 9; no\"; D1 20; D2 400; D3 8 902; hmvc 0; fmvn 1;\n2. " ENDING
        " ;D1 14 ;D2 191 ;Position 3, with 2 rooks",
        "startpos ;D1 20 ;D2 400 ;D3 8902\n" ENDING "\tD1\t14\tD2\t191");
}

Test(forms, blocks) {
    ALL(BOTH,
        "id a\nepd " START4 "\nperft 1 20\nperft 2 400\nperft 3 8902\n\nepd " ENDING
        "\nperft 1 14\nperft 2 191",
        "name 1\nposition fen " START "\nperft1 20\nperft2 400\nperft3 8902\nname 2\nposition fen " ENDING4
        "\nperft1 14\nperft2 191\n",
        "position startpos\ngo perft 1\nNodes searched: 20\ngo perft 2\nNodes searched: 400\ngo perft "
        "3\nNodes "
        "searched: 8902\nFEN: " ENDING "\n  Depth 1: 14\n  Depth 2: 191",
        "Position 1\n" START "\n1 20\n2 400\n3 8902\nPosition 3\n" ENDING "\n1\t14\n2\t191",
        START "\nDepth\tNodes\n1\t20\n2\t400\n3\t8,902\n\n" ENDING "\nDepth\tNodes\n1\t14\n2\t191",
        "`" START "`\n\n| Depth | Nodes |\n|---|---|\n| 1 | 20 |\n| 2 | 400 |\n| 3 | 8902 |\n`" ENDING4
        "`\n| Depth | Nodes |\n|---|---|\n| 1 | 14 |\n| 2 | 191 |");
    expect_reading("position startpos moves e2e4 e7e5\nperft 1 29",
                   "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1=29");
}

Test(forms, series_without_labels) {
    ALL(BOTH, START ";20;400;8902\n" ENDING ";14;191", START4 ",20,400,8902\n" ENDING4 ",14,191,\n",
        "518\t0\t" START "\t20\t400\t8902\n7\t1\t" ENDING "\t14\t191",
        "\"" START "\",\"20\",\"400\",\"8,902\"\n\"" ENDING "\",14,191",
        "My suite\n\n" START ";20;400;8.902\n" ENDING ";14;191",
        START " | 20 | 400 | 8902\n" ENDING " | 14 | 191", START " 20 400 8902\n" ENDING " 14 191",
        START4 " 20 400 8902\n" ENDING4 " 14 191", START "; 20, 400, 8902\n" ENDING "; 14, 191",
        START "; 20 400 8902\n" ENDING "; 14 191",
        "start," START ",20.0,400.0,8902.0\nending," ENDING ",14.0,191.0",
        START ",20,400,8902,start\n" ENDING ",14,191,,ending",
        START ",1,20,2,400,3,8902\n" ENDING ",1,14,2,191",
        "# Format: fen,nodes1,nodes2\n" START ",20,400,8902 # start\n" ENDING ",14,191");
    expect_reading(START ",20,,8902,None,4865609", "S 1=20 3=8902 5=4865609");
}

Test(forms, depth_and_nodes_without_labels) {
    ALL(DEEP, START " 5 4865609\n" ENDING4 " 2 191", START4 " 5 4,865,609\n" ENDING " 2 191",
        START " , 5, 4865609, Opening,\n" ENDING " , 2, 191, Endgame,", START ";5;4865609\n" ENDING ";2;191",
        START ",5,4865609,0.25\n" ENDING ",2,191,0.01", START ",4865609,5\n" ENDING ",191,2",
        "5,4865609," START "\n2,191," ENDING, "5\t" START "\t4865609\n2\t" ENDING "\t191",
        START ",Opening,5,4865609\n" ENDING ",Ending,2,191",
        START "\t\t5\t\t4865609\n" ENDING "\t\t2\t\t191");
    expect_reading(ENDING " , 2, 191, Endgame,", "E 2=191");
    expect_reading(START " 1 20\n" START4 " 2 400", "S 1=20 2=400");
}

Test(forms, tables_with_headers) {
    ALL(DEEP, "FEN,Depth,Nodes\n" START ",5,4865609\n" ENDING ",2,191",
        "Perft results\nexported today;;\n\nnodes;Position;depth;fen\n4 865 609;start;5;" START
        "\n191;3;2;" ENDING,
        "sep=,\n\"fen\",\"depth\",\"expected nodes\",\"note\"\n\"" START
        "\",5,\"4,865,609\",\"two\nlines\"\n" ENDING ",2,191",
        "#,FEN,Depth,Nodes\n1," START ",5,4865609\n2," ENDING ",2,191",
        "# depth,fen,nodes\n5," START ",4865609\n2," ENDING ",191",
        "fen depth nodes\n" START " 5 4865609\n" ENDING4 "   2 191",
        "| FEN | Ply | Count |\n|:--|--:|--:|\n| `" START "` | 5 | 4,865,609 |\n| " ENDING " | 2 | 191 |",
        "fen,D1,D2,D5\n" START ",,,4865609\n" ENDING ",-,191",
        "FEN\t2\t5\n" START "\t\t4865609\n" ENDING "\t191",
        "fen,depth,nodes,total nodes\n" START ",5,=\"4865609\",5072212\n" ENDING ",2,'191,205",
        "fen,depth,nodes\n" START ",5,4865609\nfen,depth,nodes\n" ENDING ",2,191",
        "fen;depth;nodes\n" START " ;D5 4865609\n" ENDING " ;D2 191");
    expect_reading("Checks,FEN,E.p.,Nodes,Depth,Captures\n12," START ", None,8902,3,34\n," ENDING ",,14,1,",
                   "S 3=8902,captures:34,checks:12 E 1=14");
}

Test(forms, json) {
    ALL(DEEP,
        "[{\"depth\":5,\"nodes\":4865609,\"fen\":\"" START "\"},{\"FEN\":\"" ENDING
        "\",\"Depth\":\"2\",\"Nodes\":\"191\"}]",
        "{\"fen\":\"" START "\",\"depth\":5,\"nodes\":4865609}\n{\"fen\":\"" ENDING
        "\",\"depth\":2,\"nodes\":191}\n",
        "// comment\n{\"meta\":{\"depth\":9,\"count\":2},\"tests\":[{\"fen\":\"" START
        "\",\"perft\":{\"5\":4865609},},\n"
        "{\"position\":\"" ENDING "\",\"d2\":191.0},]}",
        "[[\"" START "\",5,4865609],[\"" ENDING "\",2,191]]",
        "{\"" START "\":{\"5\":4865609},\"" ENDING "\":[null,191]}",
        "{\"start\":{\"fen\":\"startpos\",\"depth\":5,\"expected\":{\"nodes\":4865609}},\n"
        "\"end\":{\"position\":\"Ending\",\"fen\":\"" ENDING "\",\"perft\":[[2,191]]}}",
        "[{\"fen\":\"" START
        "\",\"depths\":[5],\"nodes\":[4865609]},{\"fen\":\"8\\/2p5\\/3p4\\/KP5r\\/1R3p1k\\/8\\/4P1P1\\/"
        "8\\u0020w - -\",\"depths\":{\"2\":{\"nodes\":191}}}]");
    ALL(BOTH,
        "[{\"FEN\":\"" START "\",\"depths\":{\"0\":\"20\",\"1\":\"400\",\"2\":\"8902\"}},{\"FEN\":\"" ENDING
        "\",\"depths\":{\"0\":\"14\",\"1\":\"191\"}}]",
        "[{\"fen\":\"" START "\",\"nodes\":[20,400,8902]},{\"fen\":\"" ENDING "\",\"nodes\":[14,191]}]",
        "[[\"" START "\",[20,400,8902]],[\"" ENDING "\",[14,191]]]");
    expect_reading("[{\"fen\":\"" START "\",\"depths\":{\"0\":1,\"1\":20}}]", "S 0=1 1=20");
    expect_reading("[{\"fen\":\"" START "\",\"depth\":15,\"nodes\":2015099950053364471960}]",
                   "S 15=2015099950053364471960");
}

Test(forms, statistics_in_classes_become_the_usual_columns) {
    expect_reading(
        "{\"results\":[{\"depth\":9,\"nodes\":100,\"direct_checks\":40,\"single_discovered_checks\":3,"
        "\"direct_discovered_checks\":2,\"double_discovered_checks\":1,\"total_checks\":46,\"total_mates\":7,"
        "\"contributors\":[{\"name\":\"x\",\"nodes\":1.5}]}],\"position_fen\":\"" START "\"}",
        "S 9=100,checks:53,discovered_checks:3,double_checks:3,checkmates:7,double_discovered_checks:1");
}

Test(forms, moves_and_resulting_positions) {
    expect_reading("{\"testCases\":[{\"start\":{\"fen\":\"" ENDING
                   "\"},\"expected\":[{\"move\":\"e3\",\"fen\":\"" START
                   "\"},{\"move\":\"e4\"}]},{\"start\":{\"fen\":\"" START "\"},\"expected\":[]}]}",
                   "E 1=2 e3> e4 S 1=0");
    expect_reading(
        "[{\"fen\":\"startpos\",\"moves\":[\"Nf3\",\"Nf6\",\"Ng1\",\"Ng8\"],\"depth\":1,\"nodes\":20}]",
        "S 1=20");
}

Test(forms, other_figures_swallow_no_count) {
    ALL(BOTH,
        START " bm e4 D1 20 time 3ms D2 400 nps 5 D3 8902\n" ENDING
              " depth 1 time 0 nodes 14 depth 2 nodes 191",
        "Sun Sep 28 2014\nposition startpos\ndepth: 1 nodes: 20 time: 0ms knps: 0\ndepth: 2 nodes: 400\n"
        "depth: 3 nodes: 8.902 time: 3ms\n\nposition fen " ENDING "\ndepth: 1 nodes: 14\ndepth: 2 nodes: 191",
        START "\nDepth Nodes Time\n1 20 0.0\n2 400 0.1\n3 8902 0.2\n" ENDING
              "\nDepth Nodes Time\n1 14 0.0\n2 191 0.1");
}

Test(forms, an_odd_row_is_read_as_the_others_are) {
    expect_reading(START "\t20\t400\n" START "\t20\t400\n" ENDING "\t\t191",
                   "S 1=20 2=400 S 1=20 2=400 E 2=191");
    expect_reading(START ",20,400,8902\n" START ",20,400,8902\n" ENDING ",4,8,250",
                   "S 1=20 2=400 3=8902 S 1=20 2=400 3=8902 E 1=4 2=8 3=250");
}

Test(forms, zero_and_repeats_are_kept) {
    expect_reading(START " ;D0 1 ;D1 0\n" START " ;D1 20", "S 0=1 1=0 S 1=20");
}

Test(forms, a_wrong_count_does_not_change_the_reading) {
    expect_reading(START ",20,400,1", "S 1=20 2=400 3=1");
    expect_reading(START ";20;999999", "S 1=20 2=999999");
    expect_reading(START ",5,4865609\n" START ",6,119060324\n" ENDING ",2,99999999",
                   "S 5=4865609 6=119060324 E 2=99999999");
    expect_reading(START " ;1 99999 ;2 400", "S 1=99999 2=400");
}

Test(forms, an_option_chooses_between_readings) {
    static const struct {
        const char *file;
        Reading reading;
        const char *expected;
    } cases[] = {
        {ENDING ",5,25", READING_COUNTS, "E 1=5 2=25"},
        {ENDING ",5,25", READING_DEPTH_NODES, "E 5=25"},
        {ENDING4 " 2 191", READING_DEPTH_NODES, "E 2=191"},
        {START ",1,20,400", READING_COUNTS_FROM_0, "S 0=1 1=20 2=400"},
        {"[{\"fen\":\"" START "\",\"nodes\":[1,20,400]}]", READING_COUNTS, "S 1=1 2=20 3=400"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const char *file = cases[i].file;
        cr_expect(strstr(transcribe(file).text, "--reading"), "%s: %s", file, transcribe(file).text);
        const Transcript chosen =
            transcribe_bytes(file, strlen(file), (SuiteOptions){.reading = cases[i].reading});
        cr_expect_str_eq(chosen.text, cases[i].expected);
    }
}
