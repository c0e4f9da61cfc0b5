; The three rivals. Each follows the steps of a race that the simulation drove on the racing line at export.

STEP_PHASES = 160
RIVAL_PHASES = 16       ; In a tick. One that is held up goes half as fast.
TOUCH_ACROSS = 6*16     ; 1/16 pixel between the middles of two cars
TOUCH_ALONG = 12*16
TOUCH_HEIGHT = 5*256
NUDGE = 8               ; 1/16 pixel in a tick

line_up_rivals:
        push    lp
        movea   rivals, vars, r17
        ld.w    track[vars], r18
@rival: ld.w    TRACK_RIVALS[r18], r1
        st.w    r1, CAR_STEP[r17]
        ld.w    TRACK_RIVALS+4[r18], r1
        st.w    r1, CAR_BASE[r17]
        mov     r0, r6
        jal     glide
        add     8, r18
        jal     next_rival
        bl      @rival
        pop     lp
        ret

; Moves r17 on. After this, `bl` branches if there is a rival there. Changes only r1 besides.
next_rival:
        movea   CAR_SIZE, r17, r17
        movea   RIVALS_END, vars, r1
        cmp     r1, r17
        ret

move_rivals:
        push    lp
        movea   rivals, vars, r17
@rival: movea   RIVAL_PHASES, r0, r6
        ld.w    CAR_IS_HELD_UP[r17], r1
        shr     r1, r6
        st.w    r0, CAR_IS_HELD_UP[r17]
        jal     glide
        jal     next_rival
        bl      @rival
        pop     lp
        ret

; Takes the car at r17 along its steps by r6 phases. Changes only r1, r6 to r12 and r30.
glide:
        ld.w    CAR_STEP[r17], r7
        ld.w    CAR_PHASE[r17], r1
        add     r1, r6
        ld.w    CAR_BASE[r17], r9
        ld.w    STEP_NEXT[r7], r8
        cmp     0, r8
        be      @still
        addi    -STEP_PHASES, r6, r1
        bn      @place
        mov     r1, r6
        ld.w    STEP_GAIN[r7], r1
        add     r1, r9
        mov     r8, r7
        ld.w    STEP_NEXT[r7], r8
        cmp     0, r8
        bne     @place
@still: mov     r0, r6
        mov     r7, r8
@place: st.w    r7, CAR_STEP[r17]
        st.w    r6, CAR_PHASE[r17]
        st.w    r9, CAR_BASE[r17]
        in.h    STEP_SEGMENT[r7], r1
        st.w    r1, CAR_SEGMENT[r17]
        movea   STEP_PHASES, r0, r10
        ld.w    STEP_GAIN[r7], r1
        mul     r6, r1
        div     r10, r1
        add     r9, r1
        st.w    r1, CAR_PROGRESS[r17]
        in.h    STEP_GLIDES[r7], r1
        mul     r1, r6

        mov     r17, r11
        movea   PLACE_SIZE, r17, r12
@field: ld.w    0[r7], r9
        ld.w    0[r8], r1
        sub     r9, r1
        shl     16, r1                  ; The yaw goes the shorter way round, and a step is too short for the rest to mind.
        sar     16, r1
        mul     r6, r1
        div     r10, r1
        add     r9, r1
        st.w    r1, 0[r11]
        add     4, r7
        add     4, r8
        add     4, r11
        cmp     r12, r11
        bl      @field
        ret

meet_rivals:
        push    lp
        movea   rivals, vars, r17
@rival: movea   16*TOUCH_ALONG+16*TOUCH_ACROSS, r0, r6
        jal     compare_distance
        bh      @next
        movea   TOUCH_HEIGHT, r0, r6
        jal     compare_height
        bh      @next
        jal     touch_rival
@next:  jal     next_rival
        bl      @rival
        pop     lp
        ret

; The racer cannot drive through the one at r17. If that is behind or beside it, it is nudged out of the way.
touch_rival:
        push    lp
        jal     see_racer_from
        mov     r11, r6
        jal     absolute
        movea   TOUCH_ACROSS, r0, r14
        sub     r6, r14
        ble     @done
        mov     r12, r6
        jal     absolute
        movea   TOUCH_ALONG, r0, r13
        sub     r6, r13
        ble     @done
        cmp     0, r12
        bgt     @ahead
        cmp     r14, r13
        bgt     @aside

        ld.w    car_speed[vars], r6     ; It has run into the rival's tail.
        mov     r6, r1
        sar     4, r1
        sub     r1, r6
        st.w    r6, car_speed[vars]
        mov     r7, r11
        mov     r8, r12
        not     r13, r13
        br      @shift

@ahead: cmp     r14, r13
        bgt     @aside
        mov     1, r1
        st.w    r1, CAR_IS_HELD_UP[r17]
@aside: mov     NUDGE, r13
        cmp     0, r11
        bge     @right
        mov     -NUDGE, r13
@right: mov     r8, r11
        mov     r0, r12
        sub     r7, r12
@shift: shl     4, r13
        jal     shift
        jal     thud
@done:  pop     lp
        ret

count_place:
        push    lp
        mov     1, r6
        ld.w    car_progress[vars], r7
        movea   rivals, vars, r17
@rival: ld.w    CAR_PROGRESS[r17], r1
        cmp     r7, r1
        ble     @next
        add     1, r6
@next:  jal     next_rival
        bl      @rival
        st.w    r6, place[vars]
        pop     lp
        ret
