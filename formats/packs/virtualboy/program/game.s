; The screens, and the way from one to another. This file comes last, because export adds the tracks after it.

MENU_ROWS = 7
PAGE_END = 255

main:
        jal     begin_picture
        jal     read_clock
        jal     read_pad
        ld.w    mode[vars], r6
        li      screens, r7
        jal     choose
        jal     sound_engine
        jal     draw_battery
        br      main

        .align  4
screens:
        .word   show_precautions, show_focus, show_auto_pause, show_menu, show_race, show_finish, show_pause, show_rest

; Of racing, before the game asks the player to rest.
rest_ticks:
        .word   20*60*TICKS_PER_SECOND

; Draws the page at r6. Each of its texts comes after its row and its ink.
draw_page:
        push    lp
        br      @next
@text:  add     screen, pen
        in.b    1[r6], ink
        add     2, r6
        jal     draw_centred
        add     1, r6
@next:  in.b    0[r6], pen
        addi    -PAGE_END, pen, r1
        bne     @text
        pop     lp
        ret

; Goes to mode r9 if one of the buttons in r6 has just been pressed.
switch_on_press:
        ld.w    pressed[vars], r1
        and     r6, r1
        bne     @switch
        ret
@switch:
        st.w    r9, mode[vars]
        li      menu_sound, r6
        jr      play

; Draws the page at r6, and goes to the next mode on A or Start.
show_page:
        push    lp
        jal     draw_page
        pop     lp
        ld.w    mode[vars], r9
        add     1, r9
        movea   PAD_A+PAD_START, r0, r6
        br      switch_on_press

; It blinks.
draw_battery:
        ld.w    held[vars], r1
        andi    PAD_LOW_BATTERY, r1, r1
        be      @done
        ld.w    frames[vars], r1
        andi    32, r1, r1
        be      @done
        mov     BRIGHT, ink
        movea   20*COLUMN+2*ROW, screen, pen
        li      battery_words, r6
        jr      draw_text
@done:  ret

; ---- Before the menu

show_precautions:
        li      precautions_page, r6
        br      show_page

; Each eye has the marks of two corners, so all four are seen only when both eyepieces are in place.
show_focus:
        push    lp
        li      focus_marks, r20
        mov     FOCUS_MARK_LINES, r21
        mov     3, shade
@line:  ld.h    0[r20], x0
        ld.h    2[r20], y0
        ld.h    4[r20], x1
        ld.h    6[r20], y1
        ld.h    8[r20], eye
        shl     16, eye
        add     screen, eye
        jal     draw_pixels
        add     10, r20
        add     -1, r21
        bne     @line
        pop     lp
        li      focus_page, r6
        br      show_page

show_auto_pause:
        push    lp
        ld.w    skips_rests[vars], r7
        ld.w    pressed[vars], r1
        andi    PAD_LEFT+PAD_RIGHT+PAD_SELECT, r1, r1
        be      @draw
        xori    1, r7, r7
        st.w    r7, skips_rests[vars]
@draw:  li      on_page, r6
        cmp     0, r7
        be      @page
        li      off_page, r6
@page:  jal     draw_page
        pop     lp
        li      auto_pause_page, r6
        jr      show_page

; ---- The menu

show_menu:
        push    lp
        jal     draw_menu
        pop     lp
        li      directory, r6
        ld.w    PACK_TRACK_COUNT[r6], r7
        ld.w    pressed[vars], r8
        ld.w    chosen[vars], r9
        andi    PAD_DOWN, r8, r1
        be      @up
        add     1, r9
@up:    andi    PAD_UP, r8, r1
        be      @wrap
        add     -1, r9
@wrap:  add     r7, r9
        divu    r7, r9
        st.w    r30, chosen[vars]
        shl     2, r30
        add     r30, r6
        ld.w    PACK_TRACKS[r6], r1
        st.w    r1, track[vars]
        andi    PAD_A+PAD_START, r8, r1
        be      @stay
        jr      start_race
@stay:  mov     IN_MENU, r9
        movea   PAD_UP+PAD_DOWN, r0, r6
        jr      switch_on_press

; Shows the page of the list that the chosen track is on.
draw_menu:
        push    lp
        li      directory, r17
        ld.w    PACK_NAME[r17], r6
        movea   1*ROW, screen, pen
        mov     BRIGHT, ink
        jal     draw_centred
        li      menu_help, r6
        movea   12*ROW, screen, pen
        mov     DIM, ink
        jal     draw_centred

        ld.w    chosen[vars], r18
        mov     r18, r19                ; The track of this row.
        mov     MENU_ROWS, r20
        divu    r20, r19
        mul     r20, r19
        movea   4*ROW+3*COLUMN, screen, r21
@row:   mov     r21, pen
        mov     MEDIUM, ink
        cmp     r18, r19
        bne     @name
        mov     BRIGHT, ink
        li      menu_pointer, r6
        jal     draw_text
@name:  movea   2*COLUMN, r21, pen
        mov     r19, r6
        shl     2, r6
        add     r17, r6
        ld.w    PACK_TRACKS[r6], r6
        ld.w    TRACK_NAME[r6], r6
        jal     draw_text
        add     ROW, r21
        add     1, r19
        ld.w    PACK_TRACK_COUNT[r17], r1
        cmp     r1, r19
        bge     @done
        add     -1, r20
        bne     @row
@done:  pop     lp
        ret

; ---- The race

play_race:
        push    lp
        jal     run_ticks
        jal     stream
        jal     draw_race
        pop     lp
        jr      draw_hud

; Select starts again, at any time in a race or after it.
restart_on_select:
        ld.w    pressed[vars], r1
        andi    PAD_SELECT, r1, r1
        be      @done
        jr      start_race
@done:  ret

show_race:
        push    lp
        ld.w    ticks_since_rest[vars], r6
        ld.w    ticks_owed[vars], r1
        add     r1, r6
        st.w    r6, ticks_since_rest[vars]
        jal     play_race
        ld.w    mode[vars], r1
        cmp     RACING, r1
        bne     @done
        jal     restart_on_select
        mov     PAUSED, r9
        movea   PAD_START, r0, r6
        jal     switch_on_press

        ld.w    skips_rests[vars], r1
        cmp     0, r1
        bne     @done
        li      rest_ticks, r1
        ld.w    0[r1], r1
        ld.w    ticks_since_rest[vars], r6
        cmp     r1, r6
        blt     @done
        st.w    r0, ticks_since_rest[vars]
        mov     RESTING, r1
        st.w    r1, mode[vars]
@done:  pop     lp
        ret

show_finish:
        push    lp
        jal     play_race
        li      finish_page, r6
        jal     draw_page
        movea   14*COLUMN+6*64+5*ROW, screen, pen
        mov     BRIGHT, ink
        jal     draw_place
        mov     IN_MENU, r9
        movea   PAD_START, r0, r6
        jal     switch_on_press
        pop     lp
        br      restart_on_select

show_pause:
        push    lp
        jal     draw_hud
        li      pause_page, r6
        jal     draw_page
        mov     RACING, r9
        movea   PAD_START, r0, r6
        jal     switch_on_press
        mov     IN_MENU, r9
        mov     PAD_B, r6
        jal     switch_on_press
        pop     lp
        jr      restart_on_select

; Only Start leaves it, since the player was busy with the other buttons.
show_rest:
        push    lp
        li      rest_page, r6
        jal     draw_page
        pop     lp
        mov     RACING, r9
        movea   PAD_START, r0, r6
        jr      switch_on_press

FOCUS_MARK_LINES = 12
focus_marks:            ; Column and row of each end, and the eye.
        .half   4,4, 28,4, 0,             4,4, 4,28, 0,           4,28, 28,4, 0
        .half   379,219, 355,219, 0,      379,219, 379,195, 0,    379,195, 355,219, 0
        .half   379,4, 355,4, 1,          379,4, 379,28, 1,       379,28, 355,4, 1
        .half   4,219, 28,219, 1,         4,219, 4,195, 1,        4,195, 28,219, 1

precautions_page:
        .byte   3*ROW, BRIGHT
        .text   "BEFORE YOU PLAY"
        .byte   5*ROW, MEDIUM
        .text   "READ THE SAFETY BOOKLETS"
        .byte   6*ROW, MEDIUM
        .text   "THAT CAME WITH THE CONSOLE."
        .byte   8*ROW, MEDIUM
        .text   "STOP IF YOU FEEL UNWELL."
        .byte   11*ROW, DIM
        .text   "PRESS START"
        .byte   PAGE_END

focus_page:
        .byte   3*ROW, BRIGHT
        .text   "FOCUS"
        .byte   5*ROW, MEDIUM
        .text   "TURN THE IPD DIAL UNTIL"
        .byte   6*ROW, MEDIUM
        .text   "YOU SEE ALL FOUR CORNERS."
        .byte   8*ROW, MEDIUM
        .text   "MOVE THE FOCUS SLIDER"
        .byte   9*ROW, MEDIUM
        .text   "UNTIL THIS IS SHARP."
        .byte   11*ROW, DIM
        .text   "PRESS START"
        .byte   PAGE_END

auto_pause_page:
        .byte   3*ROW, BRIGHT
        .text   "AUTO PAUSE"
        .byte   5*ROW, MEDIUM
        .text   "THE GAME STOPS FOR A REST"
        .byte   6*ROW, MEDIUM
        .text   "AFTER 20 MINUTES OF RACING."
        .byte   11*ROW, DIM
        .text   "PRESS START"
        .byte   PAGE_END

on_page:
        .byte   8*ROW, BRIGHT
        .text   "< ON >"
        .byte   PAGE_END

off_page:
        .byte   8*ROW, BRIGHT
        .text   "< OFF >"
        .byte   PAGE_END

pause_page:
        .byte   4*ROW, BRIGHT
        .text   "PAUSED"
        .byte   7*ROW, MEDIUM
        .text   "START   CARRY ON"
        .byte   8*ROW, MEDIUM
        .text   "SELECT  RESTART "
        .byte   9*ROW, MEDIUM
        .text   "B       MENU    "
        .byte   PAGE_END

rest_page:
        .byte   4*ROW, BRIGHT
        .text   "TIME FOR A REST"
        .byte   6*ROW, MEDIUM
        .text   "LOOK AWAY FOR A WHILE."
        .byte   11*ROW, DIM
        .text   "PRESS START"
        .byte   PAGE_END

finish_page:
        .byte   3*ROW, BRIGHT
        .text   "FINISH"
        .byte   13*ROW, MEDIUM
        .text   "SELECT AGAIN  START MENU"
        .byte   PAGE_END

menu_help:      .text "A GO  B BRAKE  < > STEER"
menu_pointer:   .text ">"
battery_words:  .text "LOW BATTERY"

        .align  4
directory:
