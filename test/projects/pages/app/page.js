'use client';

import { Canvas } from '@react-three/fiber';
import { fire } from 'motes/presets';
import { Effect, Particles } from 'motes/r3f';
import { createElement as h } from 'react';

export default () => h(Canvas, null, h(Particles, null, h(Effect, { definition: fire })));
