; The racer's handling. It is a point with a heading and a speed along it.

GRAVITY = 49            ; pace in a tick: 30 pixels a second in a second
COASTING = 8            ; pace in a tick
STEERING_EASE = 1024    ; ratio in a tick
RADIAN = 10430          ; angle
STEP_HEIGHT = 2*256     ; It follows the road down a drop of this much in a tick.
FALL_DEPTH = 4*256
FALL_WAIT_TICKS = 60
HARD_BLOW = 250         ; pace that is lost in one tick
HARD_LANDING = 1200     ; pace

item = r20              ; In a list of the piece's.
here = r21              ; The racer's piece.
along = r22             ; fine; from `measure`
across = r23
floor = r24             ; fine
footing = r25           ; One of the four below.
lift = r26              ; The pace at which a ramp raises it.
car_sine = r27
car_cosine = r28
left_to_do = r29

OVER_GAP = 0
ON_ROAD = 1
ON_RAMP = 2
TAKEN_AWAY = 3

; One tick.
drive:
        ld.w    car_step[vars], r1
        cmp     0, r1
        be      @drive
        jr      ride
@drive: push    lp
        ld.w    piece[vars], here
        jal     work_pad
        jal     move
        jal     meet_rivals
        jal     meet_loose
        jal     follow_route
        jal     measure_progress
        jal     ride_beam
        jal     find_floor
        jal     meet_devices
        cmp     TAKEN_AWAY, footing
        be      @done
        jal     rise_or_fall
@done:  pop     lp
        ret

; Puts the racer and the camera on the spot at r6.
put_on_spot:
        push    lp
        mov     r6, r9
        movea   racer, vars, r7
        movea   PLACE_SIZE, r0, r8
        jal     copy_words
        ld.w    PLACE_HEIGHT[r9], r1
        st.w    r1, camera_height[vars]
        ld.w    PLACE_YAW[r9], r1
        st.w    r1, camera_yaw[vars]
        st.w    r1, road_heading[vars]
        st.w    r0, car_climb[vars]
        st.w    r0, car_is_airborne[vars]
        st.w    r0, car_step[vars]
        ld.w    SPOT_SPEED[r9], r6
        cmp     0, r6
        bne     @speed
        ld.w    car_speed[vars], r6
        jal     absolute
@speed: st.w    r6, car_speed[vars]
        movea   SPOT_LINK, r9, r6
        pop     lp
        jr      take_link

; The address of the gearing for the racer's speed, to r9. Changes only r1, r6, r7, r9 and r30.
find_gearing:
        push    lp
        ld.w    car_speed[vars], r6
        jal     absolute
        ld.w    track[vars], r9
        ld.w    TRACK_GEARING_STEP[r9], r1
        divu    r1, r6
        movea   GEARING_COUNT-1, r0, r7
        jal     clamp
        mov     GEARING_SIZE, r1
        mul     r1, r6
        ld.w    TRACK_GEARING[r9], r9
        add     r6, r9
        pop     lp
        ret

; The pedals and the wheel do nothing in the air, and nobody works them past the flag.
work_pad:
        ld.w    car_is_airborne[vars], r1
        cmp     0, r1
        be      @down
        ret
@down:  push    lp
        ld.w    held[vars], r11
        ld.w    mode[vars], r1
        cmp     RACING, r1
        be      @work
        mov     r0, r11
@work:  ld.w    track[vars], r12
        ld.h    PIECE_TRACTION[here], r13
        jal     work_pedals
        jal     work_wheel
        pop     lp
        ret

; Both of these take the buttons in r11, the track in r12 and the traction in r13. B brakes, and then reverses.
work_pedals:
        push    lp
        jal     find_gearing
        ld.w    car_speed[vars], r8
        ld.h    GEARING_THRUST[r9], r6
        ld.w    TRACK_BRAKING[r12], r7
        andi    PAD_B, r11, r1
        bne     @back
        andi    PAD_A, r11, r1
        be      @coast
        cmp     0, r8
        bge     @push
        br      @slow
@back:  cmp     0, r8
        bgt     @slow
        not     r6, r6
        ld.w    TRACK_REVERSE_SPEED[r12], r1
        add     r8, r1
        bgt     @push
@coast: mov     COASTING, r7
@slow:  mov     r0, r6
        sub     r8, r6
        jal     clamp
@push:  mov     r13, r7
        jal     clamp
        add     r6, r8
        ld.h    PIECE_DRAG[here], r6
        mul     r8, r6
        movea   4096, r0, r1
        div     r1, r6
        sub     r6, r8
        st.w    r8, car_speed[vars]
        pop     lp
        ret

; It turns as tightly as the lock allows at a crawl, and as the tyres allow at speed.
work_wheel:
        push    lp
        mov     r0, r6
        andi    PAD_RIGHT, r11, r1
        be      @left
        addi    4096, r6, r6
@left:  andi    PAD_LEFT, r11, r1
        be      @ease
        addi    -4096, r6, r6
@ease:  ld.w    car_steering[vars], r9
        sub     r9, r6
        movea   STEERING_EASE, r0, r7
        jal     clamp
        add     r6, r9
        st.w    r9, car_steering[vars]

        ld.w    car_speed[vars], r6
        jal     absolute
        add     1, r6
        movea   RADIAN, r0, r7
        mul     r13, r7
        divu    r6, r7
        ld.w    car_speed[vars], r6
        ld.w    TRACK_LOCK[r12], r1
        mul     r1, r6
        sar     12, r6
        jal     clamp
        mul     r9, r6
        sar     12, r6
        pop     lp
        ; It carries on into turn.

; By the angle in r6. Changes only r1.
turn:
        ld.w    car_yaw[vars], r1
        add     r6, r1
        st.w    r1, car_yaw[vars]
        ret

move:
        push    lp
        ld.w    car_yaw[vars], r6
        jal     sine_and_cosine
        mov     r7, car_sine
        mov     r8, car_cosine
        mov     r7, r11
        mov     r8, r12
        ld.w    car_speed[vars], r13
        add     8, r13
        sar     4, r13
        pop     lp
        ; It carries on into shift.

; Moves the racer by the fine distance in r13, in the direction whose sine and cosine are r11 and r12. Changes only r1,
; r6 and r30.
shift:
        mov     r11, r6
        mul     r13, r6
        addi    2048, r6, r6
        sar     12, r6
        ld.w    car_x[vars], r1
        add     r6, r1
        st.w    r1, car_x[vars]
        mov     r12, r6
        mul     r13, r6
        addi    2048, r6, r6
        sar     12, r6
        ld.w    car_z[vars], r1
        add     r6, r1
        st.w    r1, car_z[vars]
        ret

; How far the racer faces the direction in r11 and r12, as a ratio, to r6. Changes only r1, r6 and r30.
facing:
        mov     r11, r6
        mul     car_sine, r6
        mov     r12, r1
        mul     car_cosine, r1
        add     r1, r6
        sar     12, r6
        ret

; A wall that faces the direction in r11 and r12 pushes the racer out by r13, turns it along itself, and slows it the
; more the squarer the blow. Changes only r1, r6 to r10 and r30.
hit_wall:
        push    lp
        jal     shift
        jal     facing
        mov     r6, r9
        ld.w    car_speed[vars], r8
        mul     r8, r6
        cmp     0, r6
        bge     @done                   ; It is already heading away.

        mov     r8, r6
        jal     absolute
        shr     2, r6
        addi    150, r6, r7             ; At a crawl it is turned only slowly.
        mov     r12, r6
        mul     car_sine, r6
        mov     r11, r1
        mul     car_cosine, r1
        sub     r1, r6
        sar     12, r6
        mul     r9, r6
        sar     13, r6
        jal     clamp
        jal     turn

        mov     r9, r6                  ; It loses s^4 + s/16 of its speed, where s is the sine of the blow.
        jal     absolute
        shr     4, r6
        mul     r9, r9
        shr     12, r9
        mul     r9, r9
        shr     12, r9
        add     r9, r6
        movea   4096, r0, r7
        jal     clamp
        mul     r8, r6
        sar     12, r6
        sub     r6, r8
        st.w    r8, car_speed[vars]
        jal     absolute
        addi    -HARD_BLOW, r6, r6
        bn      @done
        jal     thud
@done:  pop     lp
        ret

rise_or_fall:
        ld.w    car_height[vars], r6
        ld.w    car_climb[vars], r7
        ld.w    car_is_airborne[vars], r1
        cmp     0, r1
        bne     @fly
        cmp     ON_ROAD, footing
        bgt     @land
        blt     @fly
        cmp     0, r7
        bgt     @fly                    ; It has just left a lip.
        movea   STEP_HEIGHT, floor, r1
        cmp     r1, r6
        ble     @land

@fly:   addi    -GRAVITY, r7, r7
        mov     r7, r1
        sar     4, r1
        add     r1, r6
        cmp     OVER_GAP, footing
        be      @gap
        cmp     floor, r6
        bgt     @air
        addi    HARD_LANDING, r7, r1
        bp      @land
        push    lp
        jal     thud
        pop     lp
        br      @land
@gap:   movea   -FALL_DEPTH, floor, r1
        cmp     r1, r6
        blt     fall_in
@air:   mov     1, r8
        br      @store

@land:  mov     floor, r6
        mov     r0, r7
        mov     r0, r8
        cmp     ON_RAMP, footing
        bne     @store
        mov     lift, r7
@store: st.w    r6, car_height[vars]
        st.w    r7, car_climb[vars]
        st.w    r8, car_is_airborne[vars]
        ret

; After a wait, it starts again from the foot of the ramp, fast enough to clear the gap.
fall_in:
        push    lp
        ld.w    falls[vars], r1
        add     1, r1
        st.w    r1, falls[vars]
        movea   FALL_WAIT_TICKS, r0, r1
        st.w    r1, wait_ticks[vars]
        li      fall_sound, r6
        jal     play
        jal     find_rescue
        pop     lp
        jr      put_on_spot
