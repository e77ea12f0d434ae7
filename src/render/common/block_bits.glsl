// Hands triangles to the 16 x 16 threads of a workgroup, each of which fills a block of 4 x 4 pixels in registers.
//
//     clearBlockBits(); barrier(); markBlocks(...); barrier();
//     if (beginBlock(block)) do { uint slot = nextInBlock(block); ... } while (moreInBlock());
//
// The includer defines BLOCK_WORDS, up to 8.
const uint kBlockTriangles = 32 * BLOCK_WORDS;

// For each column of blocks and then each row, a bit for each triangle whose bounds reach it.
shared uint blockBits[32][BLOCK_WORDS];

void clearBlockBits() {
  uint thread = gl_LocalInvocationIndex;
  if (thread < kBlockTriangles) blockBits[thread / BLOCK_WORDS][thread % BLOCK_WORDS] = 0;
}

void markBlocks(uint slot, ivec2 firstPixel, ivec2 lastPixel) {
  ivec2 first = firstPixel / 4, last = lastPixel / 4;
  for (int line = first.x; line <= 16 + last.y; line = line == last.x ? 16 + first.y : line + 1) {
    atomicOr(blockBits[line][slot / 32], 1u << slot % 32);
  }
}

// A single loop covers all words, so that threads wait for the block with the most triangles once, and not once a word.
uint blockWords, blockWord, blockWordBits;

uint bitsOfBlock(uvec2 block, uint word) { return blockBits[block.x][word] & blockBits[16 + block.y][word]; }

bool moreInBlock() { return (blockWords | blockWordBits) != 0; }

bool beginBlock(uvec2 block) {
  blockWords = blockWord = blockWordBits = 0;
  [[unroll]] for (uint word = 0; word < BLOCK_WORDS; ++word) {
    if (bitsOfBlock(block, word) != 0) blockWords |= 1u << word;
  }
  return moreInBlock();
}

uint nextInBlock(uvec2 block) {
  if (blockWordBits == 0) {
    blockWord = findLSB(blockWords);
    blockWords &= blockWords - 1;
    blockWordBits = bitsOfBlock(block, blockWord);
  }
  uint slot = 32 * blockWord + findLSB(blockWordBits);
  blockWordBits &= blockWordBits - 1;
  return slot;
}
