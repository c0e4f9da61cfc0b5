#include "resources/assembler/assembler.h"
#include "tests/support/fixtures.h"

#include <fmt/ranges.h>

using namespace chicane;
using namespace chicane::test;

namespace {

Result<v810::Program> assembled(const std::string& text) {
    return v810::assemble(std::array{v810::Source{"a.s", text}});
}

std::string bytesOf(const std::string& text) {
    return fmt::format("{:02X}", fmt::join(must(assembled(text)).bytes, " "));
}

} // namespace

class AssemblerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// As GNU as encodes them.
    void eachFormIsEncoded() {
        QCOMPARE(bytesOf("movhi 0x0700, r0, r1"), "20 BC 00 07");
        QCOMPARE(bytesOf("jmp [r1]"), "01 18");
        QCOMPARE(bytesOf("mov -1, r6"), "DF 40");
        QCOMPARE(bytesOf("add r7, r6"), "C7 04");
        QCOMPARE(bytesOf("mul r7, r6"), "C7 20");
        QCOMPARE(bytesOf("ld.h 64[r21], r6"), "D5 C4 40 00");
        QCOMPARE(bytesOf("st.b r7, 0[r6]"), "E6 D0 00 00");
        QCOMPARE(bytesOf("back: .half 0\n bne back"), "00 00 FE 95");
        QCOMPARE(bytesOf("back: .word 0\n jal back"), "00 00 00 00 FF AF FC FF");
        QCOMPARE(bytesOf("ldsr r6, 24"), "D8 70");
    }

    void shorthandsExpand() {
        QCOMPARE(bytesOf("li 0x0005F800, r6"), bytesOf("movhi 6, r0, r6\n movea -0x800, r6, r6"));
        QCOMPARE(bytesOf("li -2, r6"), bytesOf("movhi 0, r0, r6\n movea -2, r6, r6"));
        QCOMPARE(bytesOf("push lp\n pop r6\n ret"),
                 bytesOf("add -4, r3\n st.w r31, [r3]\n ld.w [r3], r6\n add 4, r3\n jmp [r31]"));
    }

    void namesDataAndSumsAreRead() {
        QCOMPARE(bytesOf("pen = r6 ; a comment\r\nTWO = 2\n add 10-TWO*3-1, pen"), bytesOf("add 3, r6"));
        QCOMPARE(bytesOf(".record 4\n.field A, 2\n.field B, 0\n.byte A, B, -1"), "04 06 FF");
        QCOMPARE(bytesOf(".origin 0x100\n.text \"a;\" ; b\n.align 4\n.word end\nend:"), "61 3B 00 00 08 01 00 00");
        QCOMPARE(bytesOf("one:\n@x: br @x\ntwo: br @x\n@x:"), "00 8A 02 8A");
    }

    void mistakesAreNamedWithTheirLines() {
        QCOMPARE(errorOf(assembled("ret\nadd 16, r6")), "a.s:2: 16 is not from -16 to 15");
        VERIFY_CONTAINS(errorOf(assembled("br far\n.align 256\nfar:")), "a.s:1: 256 is not from -256 to 254");
        VERIFY_CONTAINS(errorOf(assembled("jr nowhere")), "\"nowhere\" is not a number");
        VERIFY_CONTAINS(errorOf(assembled("sub 1, r6")), "no instruction sub");
        VERIFY_CONTAINS(errorOf(assembled("add r1+1, r6")), "\"r1\" is not a number");
        VERIFY_CONTAINS(errorOf(assembled("a:\na:")), "a.s:2: a is defined twice");
        VERIFY_CONTAINS(errorOf(assembled(".byte 1\nret")), "aligned to 2");
        VERIFY_CONTAINS(errorOf(assembled(".bite 1")), "not a directive");
    }
};

CHICANE_TEST(formats_assembler_test, AssemblerTest, QCoreApplication)
#include "assembler_test.moc"
