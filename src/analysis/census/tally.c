#include "analysis/census/tally.h"

#include <string.h>

static Score *score_of(Tally *tally, const char *name, size_t length, Error *error) {
  size_t number;
  if (!array_reserve(&tally->scores, 1, error) ||
      !lexicon_add(&tally->names, name, length, &number, error))
    return NULL;
  if (number == tally->scores.count) tally->scores.items[tally->scores.count++] = (Score){0};
  return &tally->scores.items[number];
}

static void note_sample(Score *score, int64_t sample) {
  int at = score->sample_count;
  while (at > 0 && score->samples[at - 1] > sample) at--;
  if (at == TALLY_SAMPLES || (at > 0 && score->samples[at - 1] == sample)) return;
  if (score->sample_count < TALLY_SAMPLES) score->sample_count++;
  memmove(score->samples + at + 1, score->samples + at,
          (size_t)(score->sample_count - 1 - at) * sizeof sample);
  score->samples[at] = sample;
}

bool tally_add(Tally *tally, const char *name, size_t length, int64_t sample, Error *error) {
  Score *score = score_of(tally, name, length, error);
  if (!score) return false;
  score->count++;
  note_sample(score, sample);
  return true;
}

bool tally_merge(Tally *tally, const Tally *other, Error *error) {
  for (size_t i = 0, length; i < other->scores.count; i++) {
    const Score *theirs = &other->scores.items[i];
    const char *name = lexicon_word(&other->names, i, &length);
    Score *ours = score_of(tally, name, length, error);
    if (!ours) return false;
    ours->count += theirs->count;
    for (int k = 0; k < theirs->sample_count; k++) note_sample(ours, theirs->samples[k]);
  }
  return true;
}

void tally_free(Tally *tally) {
  lexicon_free(&tally->names);
  array_free(&tally->scores);
}
