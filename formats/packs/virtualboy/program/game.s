; The menu and the time trial. This file comes last, because export adds the tracks after it.

MENU_ROWS = 7
TICKS_PER_SECOND = 50
COUNTDOWN_TICKS = 3*TICKS_PER_SECOND
CAMERA_UP = 14*16

main:
        jal     begin_picture
        jal     read_timer
        jal     read_pad
        ld.w    mode[vars], r1
        cmp     IN_MENU, r1
        bne     @race
        jal     draw_menu
        jal     work_menu
        br      main
@race:  jal     run_ticks
        jal     stream
        jal     draw_track
        jal     draw_car
        jal     draw_times
        jal     work_buttons
        br      main

; ---- The menu

work_menu:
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
        be      @done
        jr      start_race
@done:  ret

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

start_race:
        push    lp
        mov     RACING, r1
        st.w    r1, mode[vars]
        movea   COUNTDOWN_TICKS, r0, r1
        st.w    r1, pause_ticks[vars]
        movea   100, r0, r1             ; Half a tick, so that a count more or less changes nothing.
        st.w    r1, timer_owed[vars]
        st.w    r0, race_ticks[vars]
        st.w    r0, laps_done[vars]
        st.w    r0, lap_start[vars]
        st.w    r0, best_lap[vars]
        st.w    r0, falls[vars]
        st.w    r0, car_speed[vars]
        jal     empty_slots
        ld.w    track[vars], r6
        ld.w    TRACK_START[r6], r6
        jal     put_on_spot
        pop     lp
        ret

; Select starts again, and Start goes back to the menu.
work_buttons:
        ld.w    pressed[vars], r6
        andi    PAD_SELECT, r6, r1
        bne     start_race
        andi    PAD_START, r6, r1
        be      @done
        st.w    r0, mode[vars]
@done:  ret

; As many as have passed, so that a slow picture does not slow the race.
run_ticks:
        push    lp
@tick:  ld.w    timer_owed[vars], r1
        addi    -COUNTS_PER_TICK, r1, r1
        bn      @done
        st.w    r1, timer_owed[vars]
        jal     follow_car
        ld.w    mode[vars], r1
        cmp     RACING, r1
        bne     @tick
        ld.w    race_ticks[vars], r6
        ld.w    pause_ticks[vars], r7
        add     -1, r7
        bp      @pause
        add     1, r6
        st.w    r6, race_ticks[vars]
        jal     drive
        br      @tick
@pause: st.w    r7, pause_ticks[vars]
        cmp     0, r6
        be      @tick
        add     1, r6                   ; The clock runs on after a fall.
        st.w    r6, race_ticks[vars]
        br      @tick
@done:  pop     lp
        ret

; The camera's heading and height ease after the racer's.
follow_car:
        ld.w    car_yaw[vars], r6
        ld.w    camera_yaw[vars], r7
        sub     r7, r6
        shl     16, r6
        sar     19, r6
        add     r6, r7
        st.w    r7, camera_yaw[vars]
        ld.w    car_height[vars], r6
        ld.w    camera_height[vars], r7
        sub     r7, r6
        sar     3, r6
        add     r6, r7
        st.w    r7, camera_height[vars]
        ret

; Looks along the angle in r6, from above the camera's height less the fine height in r10.
aim_view:
        push    lp
        jal     sine_and_cosine
        mov     r7, view_sine
        mov     r8, view_cosine
        ld.w    camera_height[vars], r1
        sub     r1, r10
        sar     4, r10
        addi    -CAMERA_UP, r10, view_y
        pop     lp
        ret

draw_track:
        push    lp
        ld.w    camera_yaw[vars], r6
        mov     r0, r10
        jal     aim_view
        ld.w    car_x[vars], view_x
        ld.w    car_z[vars], view_z
        sar     4, view_x
        sar     4, view_z
        mov     r0, r29
@slot:  mov     r29, r1
        add     vars, r1
        ld.w    resident[r1], r6
        cmp     0, r6
        blt     @next
        jal     find_slot
        in.h    SEGMENT_LINES[r7], line
        add     r7, line
        in.h    SEGMENT_LINE_COUNT[r7], lines_left
        jal     draw_lines
@next:  add     4, r29
        cmp     4*SLOT_COUNT, r29
        blt     @slot
        pop     lp
        ret

draw_car:
        push    lp
        ld.w    camera_yaw[vars], r6
        ld.w    car_yaw[vars], r1
        sub     r1, r6
        ld.w    car_height[vars], r10
        jal     aim_view
        mov     r0, view_x
        mov     r0, view_z
        li      car_lines, line
        mov     CAR_LINE_COUNT, lines_left
        jal     draw_lines
        pop     lp
        ret

draw_times:
        push    lp
        ld.w    track[vars], r17
        mov     MEDIUM, ink
        movea   COLUMN, screen, pen
        li      lap_word, r6
        jal     draw_text
        ld.w    TRACK_LAPS[r17], r18
        ld.w    laps_done[vars], r6
        cmp     r18, r6
        be      @lap
        add     1, r6
@lap:   jal     draw_number
        movea   SLASH, r0, r8
        jal     draw_letter
        mov     r18, r6
        jal     draw_number

        mov     BRIGHT, ink
        movea   23*COLUMN, screen, pen
        ld.w    race_ticks[vars], r6
        jal     draw_time

        ld.w    best_lap[vars], r18
        cmp     0, r18
        be      @message
        mov     DIM, ink
        movea   18*COLUMN+ROW, screen, pen
        li      best_word, r6
        jal     draw_text
        mov     r18, r6
        jal     draw_time
@message:
        pop     lp
        ; It carries on into draw_message.

draw_message:
        mov     BRIGHT, ink
        movea   3*ROW, screen, pen
        ld.w    mode[vars], r1
        cmp     FINISHED, r1
        be      @finished
        ld.w    pause_ticks[vars], r6
        cmp     0, r6
        be      @done
        ld.w    race_ticks[vars], r1
        cmp     0, r1
        bne     @fell
        movea   15*COLUMN+6*64, pen, pen
        addi    TICKS_PER_SECOND-1, r6, r6
        movea   TICKS_PER_SECOND, r0, r7
        jr      draw_digit
@fell:  li      fall_words, r6
        jr      draw_centred
@finished:
        push    lp
        li      finish_word, r6
        jal     draw_centred
        pop     lp
        mov     MEDIUM, ink
        movea   13*ROW, screen, pen
        li      finish_help, r6
        jr      draw_centred
@done:  ret

CAR_LINE_COUNT = 15
car_lines:                              ; With its nose along z.
        .half   -4,-1,-6,  4,-1,-6,  3  ; The tail,
        .half   -4,-3,-6,  4,-3,-6,  3
        .half   -4,0,-6,  -4,-3,-6,  3
        .half    4,0,-6,   4,-3,-6,  3
        .half   -4,0,-6,  -2,0,-6,   3  ; the rear wheels,
        .half    4,0,-6,   2,0,-6,   3
        .half   -2,0,-6,  -2,-1,-6,  3
        .half    2,0,-6,   2,-1,-6,  3
        .half   -3,-3,-6, -2,-5,-3,  3  ; the cabin,
        .half    3,-3,-6,  2,-5,-3,  3
        .half   -2,-5,-3,  2,-5,-3,  3
        .half   -4,-3,-6, -3,-2,6,   2  ; and the bonnet.
        .half    4,-3,-6,  3,-2,6,   2
        .half   -3,-2,6,  -2,-5,-3,  2
        .half    3,-2,6,   2,-5,-3,  2

menu_help:      .text "A GO   B BRAKE   < > STEER"
menu_pointer:   .text ">"
lap_word:       .text "LAP "
best_word:      .text "BEST "
fall_words:     .text "MIND THE GAP"
finish_word:    .text "FINISH"
finish_help:    .text "SELECT AGAIN   START MENU"

        .align  4
directory:
