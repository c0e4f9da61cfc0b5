; The text over a race.

WRONG_WAY_AIM = 1500    ; ratio

draw_hud:
        push    lp
        jal     draw_lap
        jal     draw_times
        mov     BRIGHT, ink
        movea   COLUMN+ROW, screen, pen
        jal     draw_place
        pop     lp
        jr      draw_message

; In fetch, it says where to go instead.
draw_lap:
        ld.w    track[vars], r17
        mov     MEDIUM, ink
        movea   COLUMN, screen, pen
        ld.w    TRACK_MARKET[r17], r1
        cmp     0, r1
        be      @laps
        li      outward_words, r6
        ld.w    is_homeward[vars], r1
        cmp     0, r1
        be      @words
        li      homeward_words, r6
@words: jr      draw_text
@laps:  push    lp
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
        pop     lp
        jr      draw_number

draw_times:
        push    lp
        mov     BRIGHT, ink
        movea   23*COLUMN, screen, pen
        ld.w    race_ticks[vars], r6
        jal     draw_time
        ld.w    best_lap[vars], r18
        cmp     0, r18
        be      @done
        mov     DIM, ink
        movea   18*COLUMN+ROW, screen, pen
        li      best_word, r6
        jal     draw_text
        mov     r18, r6
        jal     draw_time
@done:  pop     lp
        ret

draw_place:
        ld.w    place[vars], r6
        shl     2, r6
        li      place_words-4, r1
        add     r1, r6
        jr      draw_text

draw_message:
        mov     BRIGHT, ink
        movea   3*ROW, screen, pen
        ld.w    mode[vars], r1
        cmp     RACING, r1
        bne     @done
        ld.w    wait_ticks[vars], r6
        cmp     0, r6
        be      @aim
        ld.w    race_ticks[vars], r1
        cmp     0, r1
        bne     @fell
        movea   15*COLUMN+6*64, pen, pen
        addi    TICKS_PER_SECOND-1, r6, r6
        movea   TICKS_PER_SECOND, r0, r7
        jr      draw_digit
@fell:  li      fall_words, r6
        jr      draw_centred
@aim:   ld.w    car_aim[vars], r6
        ld.w    is_homeward[vars], r1
        cmp     0, r1
        be      @way
        not     r6, r6
@way:   addi    WRONG_WAY_AIM, r6, r6
        bp      @done
        li      wrong_way_words, r6
        jr      draw_centred
@done:  ret

place_words:    .text "1ST"     ; Four bytes each.
                .text "2ND"
                .text "3RD"
                .text "4TH"
lap_word:       .text "LAP "
best_word:      .text "BEST "
outward_words:  .text "TO THE MARKET"
homeward_words: .text "BRING IT HOME"
fall_words:     .text "MIND THE GAP"
wrong_way_words: .text "TURN ROUND"
        .align  2
