import { test } from "@jest/globals";
import { checkCalls, checkInheritance } from "../../support/fixture.ts";

test("a declaration's default arguments count, and the call reaches the definition", () =>
  checkCalls(`
    //- door.h
    namespace home {
    class Horn { public: void ring(); static Horn* make(); };
    class Door {
      struct Lock;
      Horn horn_;
      Lock* lock_;
     public:
      void ring(int times = 1);
      void ring(const char* tune, int times);
    };
    }
    //- door.cc
    #include "door.h"
    namespace home { struct Door::Lock { void turn() {} }; }
    void home::Horn::ring() {}
    void home::Door::ring(int times) { // [times]
      horn_.ring(); // => door.cc:home.Horn.ring
      this->lock_->turn(); // => home.Door.Lock.turn
      Horn::make()->ring(); // => home.Horn.make, home.Horn.ring
    }
    void home::Door::ring(const char* tune, int times) { ring(); } // => home.Door.ring[times]
  `));

test("a receiver from outside makes no edge, and an unknown one a possible edge", () =>
  checkCalls(`
    //- main.cc
    struct Cat { void clear(); };
    struct Dog { void clear(); };
    template <class T> void go(T any, std::vector<int> numbers, QString text) {
      numbers.clear(); // => none
      text.clear(); // => none
      any.clear(); // => ?Cat.clear, ?Dog.clear
    }
  `));

test("namespaces: nested, inline, nameless, aliased and used", () =>
  checkCalls(`
    //- kit.hpp
    namespace a::b::c { void deep(); struct Tool {}; void use(Tool); }
    namespace a { inline namespace v1 { void versioned(); } void close(); void picked(); }
    namespace all { using namespace a::b::c; }
    //- other.cc
    namespace { void hidden() {} }
    //- main.cc
    #include "kit.hpp"
    namespace abc = a::b::c;
    using a::picked;
    namespace a {
    void inside() {
      b::c::deep(); // => a.b.c.deep
      ::close(); // => external:close
    }
    }
    void run(abc::Tool tool) {
      abc::deep(); // => a.b.c.deep
      all::deep(); // => a.b.c.deep
      a::versioned(); // => a.v1.versioned
      picked(); // => a.picked
      use(tool); // => a.b.c.use
      hidden(); // => none
      using namespace a;
      close(); // => a.close
    }
  `));

test("overloads go by arity, then by type, then by constness", () =>
  checkCalls(`
    //- main.cc
    struct Base {};
    struct Derived : Base {};
    struct Text { Text(const char*); };
    void put(int); // [int]
    void put(double); // [double]
    void put(Base*); // [base]
    void put(const Text&); // [text]
    void put(int, int); // [two]
    void keep(const Base&); // [copy]
    void keep(Base&&); // [move]
    struct Box {
      int get(); // [mutable]
      int get() const; // [const]
      int look() const { return get(); } // => Box.get[const]
    };
    void run(Derived derived, Box box, const Box& fixed) {
      put(1, 2); // => put[two]
      put('c'); // => put[int]
      put(1.5); // => put[double]
      put(&derived); // => put[base]
      put(nullptr); // => put[base]
      put("x"); // => put[text]
      put(elsewhere(derived)); // => ?put[int], ?put[double], ?put[base], ?put[text]
      keep(derived); // => keep[copy]
      keep(std::move(derived)); // => keep[move]
      box.get(); // => Box.get[mutable]
      fixed.get(); // => Box.get[const]
    }
  `));

test("every way to run a constructor", () =>
  checkCalls(`
    //- main.cc
    namespace kit { struct Part { Part(int); }; }
    struct Plain {};
    struct Gear : kit::Part {
      Gear(); // [none]
      Gear(int size) // [size]
        : Part(size), // => kit.Part.Part
          spare(size), // => kit.Part.Part
          size(size) {} // => none
      ~Gear();
      kit::Part spare;
      int size;
    };
    void run(int n) {
      Gear a(1); // => Gear.Gear[size]
      Gear b(n); // => Gear.Gear[size]
      Gear c{2}; // => Gear.Gear[size]
      auto* d = new Gear; // => Gear.Gear[none]
      auto e = std::make_unique<Gear>(3); // => Gear.Gear[size]
      new Gear(a); // => Gear
      Plain(); // => Plain
      d->~Gear(); // => Gear.~Gear
    }
  `));

test("types flow through containers, pointers, casts, templates and lambdas", () =>
  checkCalls(`
    //- main.cc
    struct Job { void run(); };
    struct Other { void run(); };
    template <class T> struct Ref { T* operator->(); T& operator[](int); T take(); };
    template <class T> T same(T value);
    struct Functor { void operator()(); };
    using Jobs = std::vector<Job*>;
    auto trailing() -> Job*;
    void go(Jobs jobs, std::map<int, Job> byId, std::shared_ptr<Job> shared, Ref<Job> ref, Ref<Job>* refs, void* raw) {
      for (auto* job : jobs) job->run(); // => Job.run
      for (auto& [id, job] : byId) job.run(); // => Job.run
      (*jobs.begin())->run(); // => Job.run
      byId.find(1)->second.run(); // => Job.run
      shared->run(); // => Job.run
      ref->run(); // => Job.run
      ref[0].run(); // => Job.run
      refs[0].take().run(); // => Ref.take, Job.run
      static_cast<Job*>(raw)->run(); // => Job.run
      ((Other*)raw)->run(); // => Other.run
      same(shared)->run(); // => same, Job.run
      trailing()->run(); // => trailing, Job.run
      auto first = [&] { return jobs[0]; };
      first()->run(); // => go.first, Job.run
      std::function<Job*(int)> make;
      make(1)->run(); // => Job.run
      Functor functor;
      functor(); // => Functor.operator()
    }
  `));

test("members come from bases, and `using` adds a base's overloads", () =>
  checkCalls(`
    //- main.cc
    struct Base { void draw(); void move(int); };
    struct Shape : Base {
      using Base::move;
      void move(int, int);
      void draw() {
        Base::draw(); // => Base.draw
        move(1); // => Base.move
        move(1, 2); // => Shape.move
      }
    };
  `));

test("the body of a test macro sees its fixture", () =>
  checkCalls(`
    //- main.cc
    struct Store { void fill(); };
    TEST_F(Store, Fills) {
      fill(); // => Store.fill
    }
  `));

test("bases are found across files, and cycles end", async () => {
  await checkInheritance(`
    //- base.h
    namespace kit { template <class T> class Base {}; class Part {}; }
    //- gear.h
    #include "base.h"
    using kit::Part;
    class KIT_API Gear : public Part, private kit::Base<Gear> {}; // => kit.Part, kit.Base
  `);
  await checkCalls(`
    //- main.cc
    struct A : B {};
    struct B : A { void go(); };
    namespace x { using namespace y; }
    namespace y { using namespace x; }
    void run(A a) { a.go(); x::missing(); } // => B.go
  `);
});

test("well-known wrappers from other libraries hold values too", () =>
  checkCalls(`
    //- main.cc
    struct Job { void run(); };
    void go(boost::shared_ptr<Job> shared, absl::flat_hash_map<int, Job*> byId, Other<Job> other) {
      shared->run(); // => Job.run
      byId[1]->run(); // => Job.run
      other->run(); // => ?Job.run
    }
  `));

test("templates: members defined outside, member types, bases and specialisations", () =>
  checkCalls(`
    //- main.cc
    struct Job { void run(); static Job& get(); };
    template <class T> struct Holder {
      typedef T* Pointer;
      struct Node { T value; Node* next(); };
      Node* head();
      Pointer first();
      void clear();
      template <class U> U as(U fallback);
    };
    template <class T> typename Holder<T>::Node* Holder<T>::head() { // [head]
      clear(); // => Holder.clear
      head()->next(); // => Holder.head[head], Holder.Node.next
    }
    template <class T> template <class U> U Holder<T>::as(U fallback) { clear(); } // => Holder.clear
    template <> struct Holder<bool> { void clear(); };
    struct Jobs : Holder<Job> {
      using Holder<Job>::Holder;
      void all() { first()->run(); } // => Holder.first, Job.run
    };
    template <class T = Job> struct Default { T item; };
    void go(Jobs jobs, Holder<Job>::Pointer pointer, Default<> plain) {
      jobs.head()->next()->value.run(); // => Holder.head, Holder.Node.next, Job.run
      jobs.as<Job>({}).run(); // => Holder.as, Job.run
      pointer->run(); // => Job.run
      plain.item.run(); // => Job.run
      decltype(pointer) again;
      again->run(); // => Job.run
      if (auto* found = jobs.first()) found->run(); // => Holder.first, Job.run
      if (Job* typed = nullptr; typed) typed->run(); // => Job.run
      try {} catch (Job& error) { error.run(); } // => Job.run
      auto& shared = Job::get();
      [job = &shared] { job->run(); }(); // => Job.run
      Job many[2] = {};
      for (const auto& each : many) each.run(); // => Job.run
      (true ? pointer : nullptr)->run(); // => Job.run
      Job().run(); // => Job, Job.run
      struct Local { void help() {} } local;
      local.help(); // => go.Local.help
    }
  `));

test("enums, friends, static members and classes that are only declared", () =>
  checkCalls(`
    //- box.h
    class Lid;
    enum class Side { left };
    enum Size { small };
    void pick(Side); // [side]
    void pick(Size); // [size]
    class Box {
      friend void peek(Box&);
      friend void poke(Box& box) {}
     public:
      Lid* lid();
      static Box* shared;
      void open();
    };
    //- lid.h
    class Lid { public: void lift(); };
    //- main.cc
    #include "box.h"
    #include "lid.h"
    void peek(Box&) {}
    Box* Box::shared = nullptr;
    void Box::open() {
      peek(*this); // => main.cc:peek
      poke(*this); // => poke
      shared->lid()->lift(); // => Box.lid, Lid.lift
      pick(Side::left); // => pick[side]
      pick(small); // => pick[size]
    }
  `));

test("a long chain of calls with const overloads ends, as do classes that own each other", () =>
  checkCalls(`
    //- main.cc
    struct Node {
      Node& next(); // [mutable]
      const Node& next() const;
    };
    struct A::B { void f() { g(); } };
    struct B::A { void g() { f(); } };
    typedef C D; typedef D C;
    void run(Node node, C c) {
      c.next();
      node${".next()".repeat(40)}; // => Node.next[mutable]
    }
  `));

test("a class that is a typedef in another configuration is only possible", () =>
  checkCalls(`
    //- main.cc
    #ifdef HAVE_MMAP
    struct Buffer { int size(); };
    #else
    typedef std::string Buffer;
    #endif
    void run(Buffer buffer) { buffer.size(); } // => ?Buffer.size
  `));
