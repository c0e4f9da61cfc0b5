; The racer's handling. It is a point that stays between the edges of the main way, and cannot turn back.

GRAVITY = 49                    ; pace in a tick: 30 pixels a second in a second
DRAG = 12                       ; pace in a tick
STEERING = 380                  ; angle in a tick
MOST_VEER = 13000               ; angle
MOST_PIECES_IN_A_TICK = 4
STEP_HEIGHT = 2*256             ; It follows the road down a drop of this much in a tick.
RAMP_REACH = 8*256              ; A ramp that is further above or below is on another level.
FALL_DEPTH = 4*256
FALL_PAUSE_TICKS = 60

slot = r20                      ; The racer's segment in work RAM; 0 if it cannot move.
here = r21                      ; Its piece.
along = r22                     ; fine; from `measure`
across = r23
floor = r24                     ; fine
footing = r25                   ; One of the three below.
lift = r26                      ; The pace at which a ramp raises it.
car_sine = r27
car_cosine = r28
left_to_do = r29

OVER_GAP = 0
ON_ROAD = 1
ON_RAMP = 2

; One tick.
drive:
        push    lp
        jal     find_piece
        cmp     0, slot
        be      @done
        jal     work_pad
        jal     move
        jal     follow_route
        cmp     0, slot
        be      @done
        jal     keep_on_road
        jal     ride_beam
        ld.h    STRIP_HEADING[here], r6
        ld.w    car_veer[vars], r1
        add     r1, r6
        st.w    r6, car_yaw[vars]
        jal     find_floor
        jal     climb_ramps
        jal     rise_or_fall
@done:  pop     lp
        ret

; Sets `slot` and `here`.
find_piece:
        push    lp
        ld.w    segment[vars], r6
        jal     find_slot
        mov     r7, slot
        ld.w    piece[vars], here
        movea   PIECE_SIZE, r0, r1
        mul     r1, here
        add     slot, here
        add     SEGMENT_PIECES, here
        pop     lp
        ret

; Puts the racer and the camera on the spot at r6. It keeps its speed.
put_on_spot:
        ld.w    SPOT_X[r6], r1
        st.w    r1, car_x[vars]
        ld.w    SPOT_Z[r6], r1
        st.w    r1, car_z[vars]
        ld.w    SPOT_HEIGHT[r6], r1
        st.w    r1, car_height[vars]
        st.w    r1, camera_height[vars]
        ld.w    SPOT_YAW[r6], r1
        st.w    r1, car_yaw[vars]
        st.w    r1, camera_yaw[vars]
        ld.w    SPOT_SEGMENT[r6], r1
        st.w    r1, segment[vars]
        ld.w    SPOT_PIECE[r6], r1
        st.w    r1, piece[vars]
        st.w    r0, car_climb[vars]
        st.w    r0, car_is_airborne[vars]
        ret

; The pedals and the wheel do nothing in the air.
work_pad:
        ld.w    car_is_airborne[vars], r1
        cmp     0, r1
        bne     @done
        ld.w    held[vars], r6
        ld.w    track[vars], r7
        ld.w    car_speed[vars], r8
        ld.w    TRACK_TOP_SPEED[r7], r9
        ld.w    TRACK_BRAKING[r7], r10
        andi    PAD_B, r6, r1
        bne     @slow
        mov     DRAG, r10
        andi    PAD_A, r6, r1
        be      @slow
        cmp     r9, r8
        bgt     @slow
        ld.w    TRACK_ACCELERATION[r7], r1
        add     r1, r8
        cmp     r9, r8
        ble     @steer
        mov     r9, r8
        br      @steer
@slow:  sub     r10, r8
        bgt     @steer
        st.w    r0, car_speed[vars]
        ret
@steer: st.w    r8, car_speed[vars]
        ld.w    car_yaw[vars], r8
        andi    PAD_RIGHT, r6, r1
        be      @left
        addi    STEERING, r8, r8
@left:  andi    PAD_LEFT, r6, r1
        be      @store
        addi    -STEERING, r8, r8
@store: st.w    r8, car_yaw[vars]
@done:  ret

move:
        push    lp
        ld.w    car_yaw[vars], r6
        jal     sine_and_cosine
        mov     r7, car_sine
        mov     r8, car_cosine
        ld.w    car_speed[vars], r6
        mul     r6, r7
        mul     r6, r8
        sar     16, r7
        sar     16, r8
        ld.w    car_x[vars], r1
        add     r7, r1
        st.w    r1, car_x[vars]
        ld.w    car_z[vars], r1
        add     r8, r1
        st.w    r1, car_z[vars]
        pop     lp
        ret

; Sets `along` and `across` to the racer's place on the strip at r6. Changes only those, r1, r7 to r10 and r30.
measure:
        ld.w    car_x[vars], r7
        ld.w    STRIP_X[r6], r1
        sub     r1, r7
        sar     4, r7                   ; So that the products fit at any distance.
        ld.w    car_z[vars], r8
        ld.w    STRIP_Z[r6], r1
        sub     r1, r8
        sar     4, r8
        ld.h    STRIP_SINE[r6], r9
        ld.h    STRIP_COSINE[r6], r10
        mov     r7, along
        mul     r9, along
        mov     r8, r1
        mul     r10, r1
        add     r1, along
        sar     8, along
        mov     r7, across
        mul     r10, across
        mul     r9, r8
        sub     r8, across
        sar     8, across
        ret

; Goes on to the piece that the racer is now in. On the inside of a bend, a piece ends early.
follow_route:
        push    lp
        mov     MOST_PIECES_IN_A_TICK, left_to_do
@piece: mov     here, r6
        jal     measure
        ld.h    PIECE_SKEW[here], r7
        mul     across, r7
        sar     8, r7
        bp      @test
        mov     r0, r7
@test:  add     along, r7
        ld.w    STRIP_LENGTH[here], r1
        cmp     r1, r7
        blt     @done
        add     -1, left_to_do
        bn      @done

        jal     count_piece
        ld.w    mode[vars], r1
        cmp     RACING, r1
        be      @leap
        mov     r0, slot
        br      @done
@leap:  ld.w    PIECE_EXIT[here], r6
        cmp     0, r6
        be      @find
        jal     put_on_spot
@find:  jal     find_piece
        cmp     0, slot
        bne     @piece
@done:  pop     lp
        ret

; Counts a piece, and with it perhaps a segment, a lap and the race.
count_piece:
        ld.w    piece[vars], r6
        ld.w    segment[vars], r7
        ld.w    track[vars], r8
        add     1, r6
        in.h    SEGMENT_PIECE_COUNT[slot], r1
        cmp     r1, r6
        blt     @store
        mov     r0, r6
        add     1, r7
        ld.w    TRACK_SEGMENT_COUNT[r8], r1
        cmp     r1, r7
        blt     @store
        mov     r0, r7

        ld.w    race_ticks[vars], r9
        ld.w    lap_start[vars], r1
        st.w    r9, lap_start[vars]
        sub     r1, r9
        ld.w    best_lap[vars], r1
        add     -1, r1                  ; No lap yet becomes the longest there can be.
        cmp     r1, r9
        bh      @lap
        st.w    r9, best_lap[vars]
@lap:   ld.w    laps_done[vars], r9
        add     1, r9
        st.w    r9, laps_done[vars]
        ld.w    TRACK_LAPS[r8], r1
        cmp     r1, r9
        blt     @store
        mov     FINISHED, r1
        st.w    r1, mode[vars]
        ret
@store: st.w    r6, piece[vars]
        st.w    r7, segment[vars]
        ret

; Sets car_veer. An edge pushes the racer back, turns it along the road, and slows it the more the squarer the blow.
keep_on_road:
        push    lp
        ld.w    car_yaw[vars], r6
        ld.h    STRIP_HEADING[here], r1
        sub     r1, r6
        shl     16, r6
        sar     16, r6
        movea   MOST_VEER, r0, r7
        jal     clamp
        mov     r6, r11                 ; The veer.

        mov     across, r12
        mov     across, r6
        ld.w    STRIP_ROOM[here], r7
        jal     clamp
        mov     r6, across
        sub     r6, r12                 ; How far it is over the edge.
        be      @done
        ld.h    STRIP_COSINE[here], r6
        mul     r12, r6
        sar     12, r6
        ld.w    car_x[vars], r1
        sub     r6, r1
        st.w    r1, car_x[vars]
        ld.h    STRIP_SINE[here], r6
        mul     r12, r6
        sar     12, r6
        ld.w    car_z[vars], r1
        add     r6, r1
        st.w    r1, car_z[vars]

        xor     r11, r12
        bn      @done                   ; It is already heading away.
        mov     r11, r6
        sar     2, r6
        sub     r6, r11
        ld.w    car_is_airborne[vars], r1
        cmp     0, r1
        bne     @done
        ld.w    car_speed[vars], r7
        mul     r7, r6
        sar     15, r6
        bn      @slow
        not     r6, r6
@slow:  add     r6, r7
        bn      @done
        st.w    r7, car_speed[vars]
@done:  st.w    r11, car_veer[vars]
        st.w    across, car_across[vars]
        pop     lp
        ret

; A beam brings the racer up to its own speed, and turns it with the road.
ride_beam:
        ld.w    PIECE_BEAM_SPEED[here], r6
        cmp     0, r6
        be      @done
        mov     across, r7
        sar     8, r7
        ld.h    PIECE_BEAM_LEFT[here], r1
        cmp     r1, r7
        blt     @done
        ld.h    PIECE_BEAM_RIGHT[here], r1
        cmp     r1, r7
        bgt     @done
        ld.w    car_veer[vars], r1
        sar     1, r1
        st.w    r1, car_veer[vars]
        ld.w    car_speed[vars], r7
        sub     r7, r6
        ble     @done
        sar     4, r6
        add     r6, r7
        st.w    r7, car_speed[vars]
@done:  ret

; Sets `floor` and `footing` from the piece.
find_floor:
        ld.h    STRIP_GRADE[here], floor
        mul     along, floor
        ld.h    PIECE_BANK[here], r1
        mul     across, r1
        add     r1, floor
        sar     12, floor
        ld.w    STRIP_HEIGHT[here], r1
        add     r1, floor
        mov     ON_ROAD, footing
        ld.w    PIECE_RESCUE[here], r1
        cmp     0, r1
        be      @done
        mov     OVER_GAP, footing
@done:  ret

; On a ramp, raises `floor`, and sets `footing` and `lift`.
climb_ramps:
        push    lp
        in.h    SEGMENT_RAMP_COUNT[slot], left_to_do
        in.h    SEGMENT_RAMPS[slot], r6
        add     slot, r6
        br      @next
@ramp:  jal     measure
        ld.w    STRIP_LENGTH[r6], r1
        cmp     r1, along
        bh      @skip                   ; Unsigned, so also before its foot.
        ld.w    STRIP_ROOM[r6], r1
        add     r1, across
        add     r1, r1
        cmp     r1, across
        bh      @skip
        ld.w    STRIP_HEIGHT[r6], r11
        movea   RAMP_REACH, r11, r7
        sub     floor, r7
        movea   2*RAMP_REACH, r0, r1
        cmp     r1, r7
        bh      @skip

        ld.h    STRIP_GRADE[r6], r12
        mul     r12, along
        sar     12, along
        add     r11, along
        mov     along, floor
        mov     ON_RAMP, footing
        ld.h    STRIP_SINE[r6], lift    ; The grade, times the part of the speed that is up the ramp.
        mul     car_sine, lift
        ld.h    STRIP_COSINE[r6], r1
        mul     car_cosine, r1
        add     r1, lift
        sar     12, lift
        ld.w    car_speed[vars], r1
        mul     r1, lift
        sar     12, lift
        mul     r12, lift
        sar     12, lift
        br      @done
@skip:  movea   STRIP_SIZE, r6, r6
@next:  add     -1, left_to_do
        bp      @ramp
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
        ble     @land
@air:   mov     1, r8
        br      @store
@gap:   movea   -FALL_DEPTH, floor, r1
        cmp     r1, r6
        bge     @air
        br      fall_in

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

; After a pause, it starts again from the foot of the ramp, fast enough to clear the gap.
fall_in:
        ld.w    falls[vars], r1
        add     1, r1
        st.w    r1, falls[vars]
        movea   FALL_PAUSE_TICKS, r0, r1
        st.w    r1, pause_ticks[vars]
        ld.w    PIECE_RESCUE[here], r6
        ld.w    SPOT_SPEED[r6], r1
        st.w    r1, car_speed[vars]
        jr      put_on_spot
