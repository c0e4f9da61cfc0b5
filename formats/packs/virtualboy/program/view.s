; The picture of a race: the road, the cars and the loose props, from behind the racer.

CAMERA_UP = 14*16
SEGMENT_SIGHT = 16000*256       ; Beyond this the arithmetic would overflow. A teleporter may lead further.
RIVAL_SIGHT = 700*256
RIVAL_DETAIL_SIGHT = 110*256
LOOSE_SIGHT = 150*256
MOST_LOOSE_IN_SIGHT = 10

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

draw_race:
        push    lp
        jal     draw_segments
        jal     draw_loose
        jal     draw_rivals
        movea   racer, vars, r17
        li      car_lines, line
        mov     CAR_LINE_COUNT, lines_left
        pop     lp
        ; It carries on into draw_model.

; Draws `lines_left` lines from `line` on, as they stand at the place at r17. It keeps r17 and r29.
draw_model:
        push    lp
        push    r17
        jal     see_racer_from
        mov     r11, view_x
        mov     r12, view_z
        ld.w    camera_yaw[vars], r6
        ld.w    PLACE_YAW[r17], r1
        sub     r1, r6
        jal     sine_and_cosine
        mov     r7, view_sine
        mov     r8, view_cosine
        ld.w    PLACE_HEIGHT[r17], view_y
        ld.w    camera_height[vars], r1
        sub     r1, view_y
        sar     4, view_y
        addi    -CAMERA_UP, view_y, view_y
        jal     draw_lines
        pop     r17
        pop     lp
        ret

draw_segments:
        push    lp
        mov     r0, r29
@slot:  mov     r29, r1
        add     vars, r1
        ld.w    resident[r1], r6
        cmp     0, r6
        blt     @next
        jal     find_slot
        mov     r7, r17
        li      SEGMENT_SIGHT, r6
        jal     compare_distance
        bh      @next
        movea   SEGMENT_LINES, r17, line
        in.h    SEGMENT_LINE_COUNT[r17], lines_left
        jal     draw_model
@next:  add     4, r29
        cmp     4*SLOT_COUNT, r29
        blt     @slot
        pop     lp
        ret

; Only those on road that is drawn. From afar, a rival is the outline of its tail.
draw_rivals:
        push    lp
        movea   rivals, vars, r17
@rival: ld.w    CAR_SEGMENT[r17], r6
        jal     find_slot
        cmp     0, r7
        be      @next
        li      RIVAL_SIGHT, r6
        jal     compare_distance
        bh      @next
        li      rival_lines, line
        mov     RIVAL_TAIL_LINE_COUNT, lines_left
        li      RIVAL_DETAIL_SIGHT, r6
        jal     compare_distance
        bh      @draw
        mov     RIVAL_LINE_COUNT, lines_left
@draw:  jal     draw_model
@next:  jal     next_rival
        bl      @rival
        pop     lp
        ret

; Each is flat, and is turned to face the camera.
draw_loose:
        push    lp
        ld.w    track[vars], r1
        ld.w    TRACK_LOOSE_COUNT[r1], r17
        movea   LOOSE_SIZE, r0, r1
        mul     r1, r17
        add     vars, r17
        movea   loose, r17, r17
        mov     MOST_LOOSE_IN_SIGHT, r29
@next:  movea   loose, vars, r1
        cmp     r1, r17
        be      @done
        movea   -LOOSE_SIZE, r17, r17
        li      LOOSE_SIGHT, r6
        jal     compare_distance
        bh      @next
        ld.w    camera_yaw[vars], r1
        st.w    r1, PLACE_YAW[r17]
        ld.w    LOOSE_LINES[r17], line
        ld.w    LOOSE_LINE_COUNT[r17], lines_left
        jal     draw_model
        add     -1, r29
        bne     @next
@done:  pop     lp
        ret

CAR_LINE_COUNT = 15
car_lines:              ; With its nose along z.
        .half   -4,-1,-6, 4,-1,-6, 3    ; The tail,
        .half   -4,-3,-6, 4,-3,-6, 3
        .half   -4,0,-6, -4,-3,-6, 3
        .half   4,0,-6, 4,-3,-6, 3
        .half   -4,0,-6, -2,0,-6, 3     ; the rear wheels,
        .half   4,0,-6, 2,0,-6, 3
        .half   -2,0,-6, -2,-1,-6, 3
        .half   2,0,-6, 2,-1,-6, 3
        .half   -3,-3,-6, -2,-5,-3, 3   ; the cabin,
        .half   3,-3,-6, 2,-5,-3, 3
        .half   -2,-5,-3, 2,-5,-3, 3
        .half   -4,-3,-6, -3,-2,6, 2    ; and the bonnet.
        .half   4,-3,-6, 3,-2,6, 2
        .half   -3,-2,6, -2,-5,-3, 2
        .half   3,-2,6, 2,-5,-3, 2

RIVAL_TAIL_LINE_COUNT = 4
RIVAL_LINE_COUNT = 9
rival_lines:            ; A wedge.
        .half   -3,0,-6, 3,0,-6, 3
        .half   -2,-4,-5, 2,-4,-5, 3
        .half   -3,0,-6, -2,-4,-5, 3
        .half   3,0,-6, 2,-4,-5, 3
        .half   -3,0,-6, -2,0,6, 2
        .half   3,0,-6, 2,0,6, 2
        .half   -2,-4,-5, -2,0,6, 2
        .half   2,-4,-5, 2,0,6, 2
        .half   -2,0,6, 2,0,6, 2
