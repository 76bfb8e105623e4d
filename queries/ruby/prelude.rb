# The methods that every object and class has. The rules say what they give.

class Object
  def class; end; def dup; end; def clone; end; def freeze; end; def itself; end; def tap; end; def then; end;
  def yield_self; end; def raise; end; def fail; end; def require; end; def require_relative; end; def load; end;
  def autoload; end; def puts; end; def print; end; def p; end; def warn; end; def format; end; def sprintf; end;
  def loop; end; def lambda; end; def proc; end; def catch; end; def throw; end; def sleep; end; def rand; end;
  def exit; end; def abort; end; def system; end; def binding; end; def caller; end; def eval; end;
  def block_given?; end; def Array; end; def Integer; end; def Float; end; def String; end; def Hash; end;
  def is_a?; end; def kind_of?; end; def instance_of?; end; def nil?; end; def frozen?; end; def equal?; end;
  def eql?; end; def hash; end; def inspect; end; def to_s; end; def object_id; end; def respond_to?; end;
  def send; end; def __send__; end; def public_send; end; def method; end; def extend; end;
  def singleton_class; end; def to_enum; end; def enum_for; end; def instance_eval; end; def instance_exec; end;
  def instance_variable_get; end; def instance_variable_set; end; def instance_variable_defined?; end;
  def define_singleton_method; end;
end

class Module
  def name; end; def include; end; def prepend; end; def attr; end; def attr_reader; end; def attr_writer; end;
  def attr_accessor; end; def public; end; def protected; end; def private; end; def module_function; end;
  def private_constant; end; def private_class_method; end; def define_method; end; def remove_method; end;
  def undef_method; end; def method_defined?; end; def instance_method; end; def instance_methods; end;
  def ancestors; end; def class_eval; end; def module_eval; end; def class_exec; end; def const_get; end;
  def const_set; end; def const_defined?; end;
end

class Class
  def new; end; def allocate; end; def superclass; end;
end
