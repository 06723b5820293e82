package dev.earmark.internal.lexicon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.earmark.io.Source;
import dev.earmark.task.Earmark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LexiconTest {
  private static final Lexicon ENGLISH = Earmark.aligner().lexicon();

  private static Lexicon read(String text) {
    return Lexicon.read(Source.of("my.dict", text.getBytes(UTF_8)));
  }

  private static String spoken(List<Word> words) {
    return words.stream().map(Word::label).collect(Collectors.joining(" "));
  }

  private static String usualReading(Lexicon lexicon, String text) {
    return spoken(
        lexicon.tokens(text).stream().flatMap(token -> token.readings().get(0).stream()).toList());
  }

  @Test
  void theDialectsOfDictionariesAgree() {
    List<Pronunciation> read =
        List.of(
            new Pronunciation(List.of("R", "IY1", "D"), 1),
            new Pronunciation(List.of("R", "EH1", "D"), 1));
    for (String text :
        List.of(
            ";;; comment\nREAD  R IY1 D\nREAD(1)  R EH1 D\n",
            "\ufeffread R IY1 D # verb\r\n\r\nread(2) R EH1 D\r\n",
            "read,R IY1 D\n,\n\"read\";\"R EH1 D\";\n",
            "read\tR IY1 D\nread out\tR IY1 D AW1 T\nread R EH1 D\t# past\n",
            "read,1.0,R IY1 D\nread;1,0;R EH1 D\n",
            "\"read\"\t\"1\"\t\"R IY1 D\"\nread,R,EH1,D\n",
            "```\nread 1.0E+00 R IY1 D\nread 1e+00 R EH1 D\n```\n",
            "!SIL sil\nread 1.0 R IY1 D\nread 1.0 R EH1 D\n",
            "Read\t1\t0.05\t1.2\t0.9\tR IY1 D\nread\t1.0\t0.1\t1.0\t1.0\tR EH1 D")) {
      assertThat(read(text).word("read")).as(text).isEqualTo(new Word("read", read, false));
    }
    assertThat(read("a\t0.25\tə\n").word("a").pronunciations())
        .containsExactly(new Pronunciation(List.of("ə"), 0.25));
  }

  @Test
  void aLineWithoutPhonesIsNamed() {
    assertThatThrownBy(() -> read("yes Y EH S\nno\n")).hasMessageStartingWith("my.dict: line 2, ");
    assertThatThrownBy(() -> read("# nothing\n")).hasMessageContaining("has no words");
  }

  @Test
  void addedWordsReplaceOnlyTheirOwn() {
    Lexicon both = ENGLISH.with(read("the TH IY1\n"));
    assertThat(both.word("the").pronunciations())
        .extracting(Pronunciation::phones)
        .containsExactly(List.of("TH", "IY1"));
    assertThat(both.word("and")).isEqualTo(ENGLISH.word("and"));
  }

  @Property(tries = 100, seed = "1")
  void sortedLinesFindWhatAMapFinds(@ForAll long seed) {
    Random random = new Random(seed);
    Supplier<String> word =
        () ->
            random
                .ints(1 + random.nextInt(3), 0, 3)
                .mapToObj(i -> "a'é".substring(i, i + 1))
                .collect(Collectors.joining());
    Map<String, List<String>> map = new HashMap<>();
    List<String> lines = new ArrayList<>();
    for (int line = random.nextInt(30); line > 0; line--) {
      String key = word.get();
      map.computeIfAbsent(key, absent -> new ArrayList<>()).add("v" + line);
      lines.add(key + "\tv" + line);
    }
    SortedLines table = SortedLines.of(lines);
    Stream.generate(word)
        .limit(30)
        .forEach(key -> assertThat(table.get(key)).isEqualTo(map.getOrDefault(key, List.of())));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          “DON’T,” she said—twice...         | don't she said twice
          Dr. Smith paid $5 in 1999.         | doctor smith paid five dollars in nineteen ninety nine
          the 21st, at 3:05;                 | the twenty first at three oh five
          1,200 or 2.5%                      | one thousand two hundred or two point five percent
          $1.50 for the 1980s R&B            | one dollar and fifty cents for the nineteen eighties r and b
          well [laughs loudly] <unk> no{NS}  | well no
          wh- what a goat-cheese/ham roll    | wh what a goat cheese ham roll
          'tis 'quoted' - (aside) café       | 'tis quoted aside café
          """)
  void textIsReadAsItIsSpoken(String written, String said) {
    assertThat(usualReading(ENGLISH, written)).isEqualTo(said);
  }

  @Test
  void tokensKeepTheirSpellingAndOfferOtherReadings() {
    List<Token> tokens = ENGLISH.tokens("- Room 101, [cough] “yes” !");
    assertThat(tokens).extracting(Token::written).containsExactly("- Room", "101,", "“yes” !");
    assertThat(tokens).extracting(Token::afterNote).containsExactly(false, false, true);
    assertThat(tokens.get(1).readings().stream().map(LexiconTest::spoken))
        .contains("one hundred one", "a hundred and one", "one oh one");
  }

  @Test
  void otherLanguagesGetNoEnglish() {
    Lexicon chinese = read("你好 n i h a u\n你 n i\n世界 ʂ i tɕ j e\n");
    assertThat(usualReading(chinese, "你好，世界你 7")).isEqualTo("你好 世界 你 7");
    assertThat(chinese.tokens("7").get(0).phones()).containsExactly(Pronunciation.SPOKEN_NOISE);
  }

  @Test
  void lettersAreLearntInAnyAlphabetAndInContext() {
    // In this made-up spelling, с is soft before и, ь is silent, and я is two phones.
    List<String> syllables =
        List.of("са:k a", "си:s i", "мо:m o", "ть:t", "я:j a", "ло:l o", "та:t a");
    StringBuilder text = new StringBuilder();
    for (String first : syllables) {
      for (String second : syllables) {
        String[] a = first.split(":", -1);
        String[] b = second.split(":", -1);
        text.append(a[0])
            .append(b[0])
            .append(' ')
            .append(a[1])
            .append(' ')
            .append(b[1])
            .append('\n');
      }
    }
    Word guess = read(text.toString()).word("сиясамоть");
    assertThat(guess.guessed()).isTrue();
    assertThat(String.join(" ", guess.pronunciations().get(0).phones()))
        .isEqualTo("s i j a k a m o t");
  }

  @ParameterizedTest
  @CsvSource({
    "t͡ʃ,CH", "t̪ʰ,T", "aː,AA", "ŋ,NG", "g,G", "ɕ,SH", "aɪ,AY", "ɚ,ER", "ẽ,EY", "AH0,AH", "sh,SH",
    "β,V"
  })
  void theNearestEnglishPhoneIsFound(String phone, String nearest) {
    assertThat(Phones.nearest(phone, Earmark.aligner().phones())).isEqualTo(nearest);
  }
}
