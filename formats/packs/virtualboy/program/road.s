; The racer on the road: which piece it is in, the edges that hold it there, and how far it has come.

MOST_PIECES_IN_A_TICK = 8
BACK_SLACK = 64         ; fine. It goes back a piece only when it is this far before its own.
SHARPEST_CARRIED_TURN = 0x2000

; Sets `along` and `across` to the racer's place on the strip at r6. Changes only those, r1, r7 to r10 and r30.
measure:
        ld.w    car_x[vars], r7
        ld.w    STRIP_X[r6], r1
        sub     r1, r7
        sar     4, r7                   ; So that the products fit.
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

; After `measure`, for the piece at r6: how far the racer is past its end to r13, and before its start to r14. In a bend
; the ends are mitred. Changes only those, r1 and r30.
measure_ends:
        ld.h    PIECE_END_SKEW[r6], r13
        mul     across, r13
        sar     8, r13
        add     along, r13
        ld.w    STRIP_LENGTH[r6], r1
        sub     r1, r13
        ld.h    PIECE_START_SKEW[r6], r14
        mul     across, r14
        sar     8, r14
        sub     along, r14
        ret

; The one at r6. Changes only `here`, r1 and r7.
take_link:
        ld.w    LINK_PIECE[r6], here
        st.w    here, piece[vars]
        ld.w    PIECE_SEGMENT[here], r1
        st.w    r1, segment[vars]
        ld.w    LINK_GAIN[r6], r7
        ld.w    lap_base[vars], r1
        add     r7, r1
        st.w    r1, lap_base[vars]
        ret

; Goes to the piece that the racer is now in, forwards, backwards or sideways. Where there is none, it hits a wall.
; `along` and `across` are left as its place there.
follow_route:
        push    lp
        mov     MOST_PIECES_IN_A_TICK, left_to_do
@piece: mov     here, r6
        jal     measure
        jal     measure_ends
        add     -1, left_to_do
        bn      @done
        movea   PIECE_NEXT, here, r6
        mov     -1, r15
        cmp     0, r13
        bge     @leave
        movea   PIECE_PREVIOUS, here, r6
        mov     1, r15
        addi    -BACK_SLACK, r14, r13
        ble     @sides
@leave: ld.w    LINK_PIECE[r6], r1
        cmp     0, r1
        be      @end
        jal     take_link
        br      @piece

@end:   ld.h    STRIP_SINE[here], r11
        ld.h    STRIP_COSINE[here], r12
        mul     r15, r11
        mul     r15, r12
        jal     hit_wall

@sides: mov     across, r6
        jal     absolute
        ld.w    STRIP_ROOM[here], r1
        cmp     r1, r6
        ble     @done
        jal     go_beside
        jal     keep_within_edges
@done:  pop     lp
        ret

; Takes the link to an overlapping piece that the racer is in, if there is one, and measures its piece again.
go_beside:
        push    lp
        ld.w    PIECE_BESIDE[here], item
        ld.w    PIECE_BESIDE_COUNT[here], left_to_do
        br      @next
@link:  ld.w    LINK_PIECE[item], r6
        jal     measure
        jal     measure_ends
        cmp     0, r13                  ; A mitre may lengthen it here, but does not shorten it.
        ble     @start
        ld.w    STRIP_LENGTH[r6], r1
        cmp     r1, along
        bgt     @skip
@start: cmp     0, r14
        ble     @width
        cmp     0, along
        blt     @skip
@width: ld.w    STRIP_ROOM[r6], r7
        mov     across, r6
        jal     absolute
        cmp     r7, r6
        bgt     @skip
        mov     item, r6
        jal     take_link
        br      @done
@skip:  add     LINK_SIZE, item
@next:  add     -1, left_to_do
        bp      @link
@done:  mov     here, r6
        pop     lp
        jr      measure

keep_within_edges:
        push    lp
        mov     across, r13
        mov     across, r6
        ld.w    STRIP_ROOM[here], r7
        jal     clamp
        mov     r6, across
        sub     r6, r13
        be      @done
        mov     1, r15
        blt     @hit
        mov     -1, r15
@hit:   ld.h    STRIP_COSINE[here], r11
        mul     r15, r11
        mov     r0, r12
        ld.h    STRIP_SINE[here], r1
        sub     r1, r12
        mul     r15, r12
        mov     r13, r6
        jal     absolute
        mov     r6, r13
        jal     hit_wall
@done:  pop     lp
        ret

measure_progress:
        ld.w    PIECE_SPAN[here], r6
        mov     along, r1
        sar     4, r1
        mul     r1, r6
        ld.w    STRIP_LENGTH[here], r1
        sar     4, r1
        div     r1, r6
        ld.w    PIECE_DISTANCE[here], r1
        add     r1, r6
        ld.w    lap_base[vars], r1
        add     r1, r6
        ld.w    is_homeward[vars], r1
        cmp     0, r1
        be      @store
        ld.w    track[vars], r1
        ld.w    TRACK_LAP[r1], r1
        sub     r6, r1
        mov     r1, r6
@store: st.w    r6, car_progress[vars]
        ret

; Sets car_aim. A beam turns the racer with the road, and brings it up to its own speed.
ride_beam:
        push    lp
        ld.h    STRIP_SINE[here], r11
        ld.h    STRIP_COSINE[here], r12
        jal     facing
        mov     r6, r13
        st.w    r13, car_aim[vars]
        ld.h    STRIP_HEADING[here], r14
        ld.w    road_heading[vars], r15
        st.w    r14, road_heading[vars]

        ld.w    PIECE_BEAM_SPEED[here], r9
        cmp     0, r9
        be      @done
        mov     across, r7
        sar     8, r7
        ld.h    PIECE_BEAM_LEFT[here], r1
        cmp     r1, r7
        blt     @done
        ld.h    PIECE_BEAM_RIGHT[here], r1
        cmp     r1, r7
        bgt     @done

        mov     r14, r6
        sub     r15, r6
        shl     16, r6
        sar     16, r6
        movea   SHARPEST_CARRIED_TURN, r0, r7
        jal     clamp
        jal     turn
        ld.w    car_yaw[vars], r1       ; It lines the racer up too, whichever way round that is.
        mov     r14, r6
        sub     r1, r6
        shl     17, r6
        sar     21, r6
        jal     turn

        ld.w    car_speed[vars], r8
        mov     r8, r7
        mul     r13, r7
        sar     12, r7
        mov     r9, r6
        sub     r7, r6
        xor     r6, r9
        bn      @done                   ; It is faster than the beam.
        mul     r13, r6
        sar     12, r6
        ld.h    PIECE_BEAM_GRIP[here], r1
        mul     r1, r6
        sar     12, r6
        add     r6, r8
        st.w    r8, car_speed[vars]
@done:  pop     lp
        ret

; The piece's spot for the way that the racer is going, to r6; 0 unless it is a gap. Changes nothing else.
find_rescue:
        ld.w    is_homeward[vars], r6
        shl     2, r6
        add     here, r6
        ld.w    PIECE_RESCUES[r6], r6
        ret

; Sets `floor` and `footing` from the piece.
find_floor:
        push    lp
        ld.h    STRIP_GRADE[here], floor
        mul     along, floor
        ld.h    PIECE_BANK[here], r1
        mul     across, r1
        add     r1, floor
        sar     12, floor
        ld.w    STRIP_HEIGHT[here], r1
        add     r1, floor
        mov     ON_ROAD, footing
        jal     find_rescue
        cmp     0, r6
        be      @done
        mov     OVER_GAP, footing
@done:  pop     lp
        ret
