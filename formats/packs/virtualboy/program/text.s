; Text in 32 columns and 14 rows, the same for both eyes. It covers what is under it.
; These routines change only r1, r6 to r16 and r30.

COLUMN = 12*64                  ; To add to `screen` for a place.
ROW = 4
DIM = 0x5                       ; Inks: two pixels of one shade.
MEDIUM = 0xA
BRIGHT = 0xF

FIRST_LETTER = 0x2D
LETTER_BYTES = 42
INKED = 0x23                    ; A hash sign.
ZERO = 0x30
FULL_STOP = 0x2E
SLASH = 0x2F
COLON = 0x3A

pen = r15                       ; Each letter moves it on.
ink = r16

; The one in r8, at twice the size of the font. It keeps r6 and r7.
draw_letter:
        addi    -FIRST_LETTER, r8, r8
        bp      @inked
        movea   COLUMN, pen, pen
        ret
@inked: movea   LETTER_BYTES, r0, r1
        mul     r1, r8
        li      font, r1
        add     r1, r8
        mov     5, r9
@column:
        mov     r0, r10
        movea   6*6, r8, r11            ; From the bottom row up.
@row:   shl     4, r10
        in.b    0[r11], r1
        addi    -INKED, r1, r1
        bne     @blank
        or      ink, r10
@blank: add     -6, r11
        cmp     r8, r11
        bge     @row
        shl     4, r10                  ; A margin above it.
        movhi   RIGHT_EYE, pen, r1
        st.w    r10, 0[pen]
        st.w    r10, 64[pen]
        st.w    r10, 0[r1]
        st.w    r10, 64[r1]
        movea   128, pen, pen
        add     1, r8
        add     -1, r9
        bne     @column
        movea   128, pen, pen
        ret

; The text at r6, which ends with a zero.
draw_text:
        push    lp
        br      @next
@letter:
        jal     draw_letter
        add     1, r6
@next:  in.b    0[r6], r8
        cmp     0, r8
        bne     @letter
        pop     lp
        ret

; The same, in the middle of the row that `pen` is at the start of.
draw_centred:
        movea   16*COLUMN, pen, pen
        mov     r6, r7
@count: in.b    0[r7], r1
        cmp     0, r1
        be      draw_text
        movea   -6*64, pen, pen
        add     1, r7
        br      @count

; r6 over r7, as a digit. The remainder is left in r6.
draw_digit:
        divu    r7, r6
        addi    ZERO, r6, r8
        mov     r30, r6
        br      draw_letter

; r6, from 0 to 99.
draw_number:
        push    lp
        mov     10, r7
        cmp     r7, r6
        blt     @units
        jal     draw_digit
@units: mov     1, r7
        jal     draw_digit
        pop     lp
        ret

; The ticks in r6, as minutes, seconds and hundredths.
draw_time:
        push    lp
        shl     1, r6
        li      599999, r1
        cmp     r1, r6
        ble     @fits
        mov     r1, r6
@fits:  ori     60000, r0, r7
        jal     draw_digit
        movea   6000, r0, r7
        jal     draw_digit
        movea   COLON, r0, r8
        jal     draw_letter
        movea   1000, r0, r7
        jal     draw_digit
        movea   100, r0, r7
        jal     draw_digit
        movea   FULL_STOP, r0, r8
        jal     draw_letter
        mov     10, r7
        jal     draw_digit
        mov     1, r7
        jal     draw_digit
        pop     lp
        ret

font:                           ; ASCII from the hyphen to Z: seven rows of five.
        .text "..... ..... ..... .###. ..... ..... ....."    ; -
        .text "..... ..... ..... ..... ..... ..... ..#.."    ; .
        .text "....# ...#. ...#. ..#.. .#... .#... #...."    ; /
        .text ".###. #...# #...# #...# #...# #...# .###."    ; 0
        .text "..#.. .##.. ..#.. ..#.. ..#.. ..#.. ..#.."    ; 1
        .text "####. ....# ....# .###. #.... #.... #####"    ; 2
        .text "####. ....# ....# .###. ....# ....# ####."    ; 3
        .text "#..#. #..#. #..#. #..#. ##### ...#. ...#."    ; 4
        .text "##### #.... #.... ####. ....# ....# ####."    ; 5
        .text ".###. #.... #.... ####. #...# #...# .###."    ; 6
        .text "##### ....# ....# ...#. ..#.. ..#.. ..#.."    ; 7
        .text ".###. #...# #...# .###. #...# #...# .###."    ; 8
        .text ".###. #...# #...# .#### ....# ....# .###."    ; 9
        .text "..... ..... ..#.. ..... ..#.. ..... ....."    ; :
        .text "..... ..... ..#.. ..... ..#.. ..#.. .#..."    ; semicolon
        .text "...#. ..##. .###. ####. .###. ..##. ...#."    ; <
        .text "..... ..... ##### ..... ##### ..... ....."    ; =
        .text ".#... .##.. .###. .#### .###. .##.. .#..."    ; >
        .text "####. ....# ....# ..##. ..#.. ..... ..#.."    ; ?
        .text ".###. #...# #.### #.#.# #.### #.... .###."    ; @
        .text ".###. #...# #...# ##### #...# #...# #...#"    ; A
        .text "####. #...# #...# ####. #...# #...# ####."    ; B
        .text ".#### #.... #.... #.... #.... #.... .####"    ; C
        .text "####. #...# #...# #...# #...# #...# ####."    ; D
        .text "##### #.... #.... ####. #.... #.... #####"    ; E
        .text "##### #.... #.... ####. #.... #.... #...."    ; F
        .text ".#### #.... #.... #..## #...# #...# .####"    ; G
        .text "#...# #...# #...# ##### #...# #...# #...#"    ; H
        .text "##### ..#.. ..#.. ..#.. ..#.. ..#.. #####"    ; I
        .text "....# ....# ....# ....# ....# #...# .###."    ; J
        .text "#...# #...# #..#. ###.. #..#. #...# #...#"    ; K
        .text "#.... #.... #.... #.... #.... #.... #####"    ; L
        .text "#...# ##.## #.#.# #...# #...# #...# #...#"    ; M
        .text "#...# ##..# #.#.# #..## #...# #...# #...#"    ; N
        .text ".###. #...# #...# #...# #...# #...# .###."    ; O
        .text "####. #...# #...# ####. #.... #.... #...."    ; P
        .text ".###. #...# #...# #...# #.#.# #..#. .##.#"    ; Q
        .text "####. #...# #...# ####. #...# #...# #...#"    ; R
        .text ".#### #.... #.... .###. ....# ....# ####."    ; S
        .text "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#.."    ; T
        .text "#...# #...# #...# #...# #...# #...# .###."    ; U
        .text "#...# #...# #...# #...# .#.#. .#.#. ..#.."    ; V
        .text "#...# #...# #...# #...# #.#.# ##.## #...#"    ; W
        .text "#...# #...# .#.#. ..#.. .#.#. #...# #...#"    ; X
        .text "#...# #...# .#.#. ..#.. ..#.. ..#.. ..#.."    ; Y
        .text "##### ....# ...#. ..#.. .#... #.... #####"    ; Z
