; The rules of a race, tick by tick.

TICKS_PER_SECOND = 50
COUNTDOWN_TICKS = 3*TICKS_PER_SECOND

start_race:
        push    lp
        mov     RACING, r1
        st.w    r1, mode[vars]
        movea   RACE_START, vars, r6
        movea   VARIABLES_END, vars, r7
@clear: st.w    r0, 0[r6]
        add     4, r6
        cmp     r7, r6
        bl      @clear
        movea   COUNTDOWN_TICKS, r0, r1
        st.w    r1, wait_ticks[vars]
        mov     RIVAL_COUNT+1, r1
        st.w    r1, place[vars]
        jal     empty_slots
        jal     line_up_rivals

        ld.w    track[vars], r9
        ld.w    TRACK_LOOSE[r9], r6
        movea   loose, vars, r7
        ld.w    TRACK_LOOSE_COUNT[r9], r8
        movea   LOOSE_SIZE, r0, r1
        mul     r1, r8
        jal     copy_words
        ld.w    TRACK_START[r9], r6
        pop     lp
        jr      put_on_spot

; As many as have passed, so that a slow picture does not slow the race.
run_ticks:
        push    lp
@tick:  ld.w    ticks_owed[vars], r1
        add     -1, r1
        bn      @done
        st.w    r1, ticks_owed[vars]
        jal     follow_car
        ld.w    wait_ticks[vars], r6
        ld.w    race_ticks[vars], r7
        cmp     0, r7
        bne     @race
        cmp     0, r6
        be      @race
        jal     count_down
        br      @tick

@race:  jal     move_rivals
        ld.w    wait_ticks[vars], r6
        add     -1, r6
        bn      @drive
        st.w    r6, wait_ticks[vars]    ; After a fall the race goes on without the racer.
        br      @count
@drive: jal     drive
@count: ld.w    mode[vars], r1
        cmp     RACING, r1
        bne     @tick
        ld.w    race_ticks[vars], r1
        add     1, r1
        st.w    r1, race_ticks[vars]
        jal     count_place
        jal     count_lap
        br      @tick
@done:  pop     lp
        ret

; From the ticks in r6, with a beep for each second.
count_down:
        addi    -1, r6, r7
        st.w    r7, wait_ticks[vars]
        be      @go
        movea   TICKS_PER_SECOND, r0, r1
        divu    r1, r6
        cmp     0, r30
        be      @beep
        ret
@beep:  li      count_sound, r6
        jr      play
@go:    li      go_sound, r6
        jr      play

; Counts the turn at the market, a lap and the end of the race, when the racer's progress has reached them.
count_lap:
        ld.w    track[vars], r8
        ld.w    car_progress[vars], r7
        ld.w    is_homeward[vars], r9
        ld.w    TRACK_MARKET[r8], r1
        cmp     0, r1
        be      @lap
        cmp     0, r9
        bne     @lap
        cmp     r1, r7
        blt     @done
        mov     1, r1
        st.w    r1, is_homeward[vars]
        br      @chime

@lap:   ld.w    laps_done[vars], r10
        add     1, r10
        ld.w    TRACK_LAP[r8], r1
        mul     r10, r1
        cmp     r1, r7
        blt     @done
        st.w    r10, laps_done[vars]
        ld.w    race_ticks[vars], r9
        ld.w    lap_start[vars], r1
        st.w    r9, lap_start[vars]
        sub     r1, r9
        ld.w    best_lap[vars], r1
        add     -1, r1                  ; No lap yet becomes the longest there can be.
        cmp     r1, r9
        bh      @last
        st.w    r9, best_lap[vars]
@last:  ld.w    TRACK_LAPS[r8], r1
        cmp     r1, r10
        blt     @chime
        mov     FINISHED, r1
        st.w    r1, mode[vars]
        li      finish_sound, r6
        jr      play
@chime: li      lap_sound, r6
        jr      play
@done:  ret
