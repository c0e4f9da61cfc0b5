; What stands on the road: ramps, walls, force fields, rides and loose props.

CAR_HALF_WIDTH = 3*256
CAR_NOSE = 870          ; fine: how much further its nose reaches than its side
PARTING_SPEED = 164     ; pace. What leaves a force field faster than this is not touching it.
RIDE_PHASES = 64        ; In a tick.
FLIGHT_TICKS = 31
KNOCKING_SPEED = 400    ; pace

; Each routine below has its device in `item`, and the racer's place on it in `along` and `across`.
meet_devices:
        push    lp
        ld.w    PIECE_DEVICES[here], item
        ld.w    PIECE_DEVICE_COUNT[here], left_to_do
        br      @next
@device:
        ld.w    car_height[vars], r6
        ld.w    DEVICE_LOW[item], r1
        cmp     r1, r6
        blt     @skip
        ld.w    DEVICE_HIGH[item], r1
        cmp     r1, r6
        bgt     @skip
        mov     item, r6
        jal     measure
        ld.w    STRIP_LENGTH[item], r1
        cmp     r1, along
        bh      @skip                   ; Unsigned, so also before its start.
        mov     across, r6
        jal     absolute
        ld.w    STRIP_ROOM[item], r1
        cmp     r1, r6
        bgt     @skip
        ld.h    STRIP_SINE[item], r11
        ld.h    STRIP_COSINE[item], r12
        ld.w    DEVICE_KIND[item], r6
        li      @kinds, r7
        jal     choose
@skip:  movea   DEVICE_SIZE, item, item
@next:  add     -1, left_to_do
        bp      @device
        pop     lp
        ret
        .align  4
@kinds: .word   climb_ramp, meet_wall, meet_field, board_ride

; Raises `floor`, and sets `footing` and `lift`.
climb_ramp:
        ld.h    STRIP_GRADE[item], r13
        mul     r13, along
        sar     12, along
        ld.w    STRIP_HEIGHT[item], floor
        add     along, floor
        mov     ON_RAMP, footing
        push    lp
        jal     facing
        pop     lp
        ld.w    car_speed[vars], lift
        mul     r6, lift
        sar     12, lift
        mul     r13, lift
        sar     12, lift
        ret

; Its face is to the right of its strip.
meet_wall:
        push    lp
        mov     r11, r1
        mov     r12, r11
        mov     r0, r12
        sub     r1, r12
        jal     facing
        ld.w    car_speed[vars], r7
        mul     r6, r7
        sar     16, r7                  ; How far it has just moved away from the wall.
        bp      @done
        cmp     r7, across
        blt     @done                   ; It was behind the wall already.
        jal     absolute
        movea   CAR_NOSE, r0, r13
        mul     r6, r13
        shr     12, r13
        addi    CAR_HALF_WIDTH, r13, r13
        sub     across, r13
        ble     @done
        jal     hit_wall
@done:  pop     lp
        ret

; It sends the racer away at its own strength, as the simulation's does.
meet_field:
        push    lp
        ld.h    FIELD_X[item], r11
        ld.w    FIELD_Z[item], r12
        ld.h    FIELD_UP[item], r13
        jal     facing
        ld.w    car_speed[vars], r8
        ld.w    car_climb[vars], r9
        mul     r8, r6
        mov     r9, r1
        mul     r13, r1
        add     r1, r6
        sar     12, r6
        addi    -PARTING_SPEED, r6, r1
        bgt     @done
        ld.w    FIELD_STRENGTH[item], r10
        sub     r6, r10

        mul     r10, r13
        sar     12, r13
        add     r13, r9
        ble     @flat
        st.w    r9, car_climb[vars]
        mov     1, r1
        st.w    r1, car_is_airborne[vars]
@flat:  mul     r10, r11
        mov     r8, r1
        mul     car_sine, r1
        add     r1, r11
        sar     12, r11
        mul     r10, r12
        mul     car_cosine, r8
        add     r8, r12
        sar     12, r12
        jal     take_velocity
        li      field_sound, r6
        jal     play
@done:  pop     lp
        ret

; Gives the racer the velocity whose x and z are r11 and r12, by the lesser turn: so it may end up in reverse.
take_velocity:
        push    lp
        movea   0x2000, r0, r14
@halve: mov     r11, r13                ; How far the velocity is to the right of its heading.
        mul     car_cosine, r13
        mov     r12, r1
        mul     car_sine, r1
        sub     r1, r13
        sar     14, r13
        add     1, r13
        cmp     1, r13
        bnh     @done                   ; It is as good as in line.
        jal     facing
        xor     r6, r13
        mov     r14, r6
        bp      @turn
        not     r6, r6
@turn:  jal     turn
        ld.w    car_yaw[vars], r6
        jal     sine_and_cosine
        mov     r7, car_sine
        mov     r8, car_cosine
        shr     1, r14
        bne     @halve
@done:  jal     facing
        st.w    r6, car_speed[vars]
        pop     lp
        ret

; A teleporter, or a way that is too steep to drive, such as a loop. It takes a racer that goes along its strip.
board_ride:
        push    lp
        jal     facing
        ld.w    car_speed[vars], r1
        mul     r1, r6
        cmp     0, r6
        ble     @done
        mov     TAKEN_AWAY, footing
        mov     r0, left_to_do
        li      ride_sound, r6
        jal     play
        ld.w    RIDE_EXIT[item], r6
        st.w    r6, ride_exit[vars]
        ld.w    RIDE_STEPS[item], r1
        st.w    r1, car_step[vars]
        st.w    r0, racer+CAR_PHASE[vars]
        ld.w    car_progress[vars], r7
        st.w    r7, racer+CAR_BASE[vars]
        cmp     0, r1
        bne     @done
        jal     put_on_spot
@done:  pop     lp
        ret

; One tick of it.
ride:
        push    lp
        movea   racer, vars, r17
        movea   RIDE_PHASES, r0, r6
        jal     glide
        pop     lp
        ld.w    car_step[vars], r1
        ld.w    STEP_NEXT[r1], r1
        cmp     0, r1
        be      @end
        ret
@end:   ld.w    ride_exit[vars], r6
        jr      put_on_spot

; Those that have been knocked fly on, and the racer knocks any other that it touches.
meet_loose:
        push    lp
        movea   loose, vars, r17
        ld.w    track[vars], r1
        ld.w    TRACK_LOOSE_COUNT[r1], left_to_do
        br      @next
@prop:  ld.w    LOOSE_TICKS[r17], r9
        cmp     0, r9
        be      @rests
        jal     fly_loose
        br      @skip
@rests: ld.w    LOOSE_REACH[r17], r6
        jal     compare_distance
        bh      @skip
        jal     compare_height
        bh      @skip
        jal     knock_loose
@skip:  movea   LOOSE_SIZE, r17, r17
@next:  add     -1, left_to_do
        bp      @prop
        pop     lp
        ret

; The one at r17 goes on ahead of the racer, and to the side that it was hit on.
knock_loose:
        push    lp
        ld.w    car_speed[vars], r8
        mov     r8, r6
        jal     absolute
        addi    -KNOCKING_SPEED, r6, r1
        bn      @done
        mov     car_sine, r9
        mov     r0, r10
@axis:  mul     r8, r9
        sar     15, r9
        mov     r17, r7
        add     r10, r7
        ld.w    PLACE_X[r7], r6
        mov     vars, r1
        add     r10, r1
        ld.w    car_x[r1], r1
        sub     r1, r6
        sar     2, r6
        add     r6, r9
        cmp     0, r10
        bne     @both
        st.w    r9, LOOSE_X_SPEED[r17]
        mov     car_cosine, r9
        mov     PLACE_Z-PLACE_X, r10
        br      @axis
@both:  st.w    r9, LOOSE_Z_SPEED[r17]
        movea   FLIGHT_TICKS, r0, r1
        st.w    r1, LOOSE_TICKS[r17]
        ld.w    LOOSE_SHARE[r17], r6
        mul     r8, r6
        sar     12, r6
        sub     r6, r8
        st.w    r8, car_speed[vars]
        jal     thud
@done:  pop     lp
        ret

; The one at r17, which has r9 ticks to go. It comes down at the height that it left.
fly_loose:
        addi    -1, r9, r1
        st.w    r1, LOOSE_TICKS[r17]
        add     -16, r9
        shl     4, r9
        ld.w    PLACE_HEIGHT[r17], r1
        add     r9, r1
        st.w    r1, PLACE_HEIGHT[r17]
        ld.w    LOOSE_X_SPEED[r17], r6
        ld.w    PLACE_X[r17], r1
        add     r6, r1
        st.w    r1, PLACE_X[r17]
        mov     r6, r1
        sar     4, r1
        sub     r1, r6
        st.w    r6, LOOSE_X_SPEED[r17]
        ld.w    LOOSE_Z_SPEED[r17], r6
        ld.w    PLACE_Z[r17], r1
        add     r6, r1
        st.w    r1, PLACE_Z[r17]
        mov     r6, r1
        sar     4, r1
        sub     r1, r6
        st.w    r6, LOOSE_Z_SPEED[r17]
        ret
